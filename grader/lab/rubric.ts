import * as z from 'zod/mini';

const CRITERION = 'must be a list of lines such as "- { points: 4, for: Names the limit }"';

/** By check: what earns its points when a person marks it. */
export const Rubric = z.record(
  z.string(),
  z.array(
    z.strictObject({ points: z.number('must be a number'), for: z.string('must be text') }, CRITERION),
    CRITERION,
  ),
  "must give each manual check's id a list of criteria",
);
export type Rubric = z.infer<typeof Rubric>;
