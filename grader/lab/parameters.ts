import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { LabError } from '../errors.ts';
import { evaluate, FormulaError, type Value, type Values } from './formula.ts';

const FORMS = 'must be a list to draw from, a range such as "{ from: 256, to: 512, step: 64 }", a number or a formula';
const NAMES = 'must give each parameter a name of letters and digits, other than "student"';

const Range = z.strictObject({ from: z.int(), to: z.int(), step: z.optional(z.int().check(z.gt(0))) });
const Parameter = z.union(
  [
    z.array(z.union([z.number(), z.string()])).check(z.minLength(1, FORMS)),
    Range.check(z.refine(({ from, to }) => from <= to, 'must not end before it starts')),
    z.number(),
    z.string(),
  ],
  FORMS,
);
type Parameter = z.infer<typeof Parameter>;

/** In order: a formula may use the parameters above it. */
export const Parameters = z.record(z.string().check(z.regex(/^(?!student$)[a-z]\w*$/i)), Parameter, NAMES).check(
  z.superRefine((parameters, context) => {
    draw({ salt: '', parameters }, '', (name, message) => context.addIssue({ code: 'custom', path: [name], message }));
  }),
);

export interface Draw {
  readonly salt: string;
  readonly parameters: Readonly<Record<string, Parameter>>;
}

/** Two spellings of an id that draw the same parameters have the same key. */
export function drawKey(student: string): string {
  return student.normalize('NFKC').trim().toLowerCase();
}

export function drawValues(lab: Draw, student: string): Values {
  return draw(lab, student, (name, problem) => {
    throw new LabError(`lab.yaml: for the student "${student}", parameters.${name} ${problem}`);
  });
}

function draw({ salt, parameters }: Draw, student: string, onFault: (name: string, problem: string) => void): Values {
  const values: Record<string, Value> = { student };
  for (const [name, parameter] of Object.entries(parameters)) {
    // Each has a hash of its own, so that adding a parameter to a lab changes no other.
    const hash = createHash('sha256').update(JSON.stringify([salt, drawKey(student), name]));
    try {
      values[name] = valueFor(parameter, hash.digest().readUIntBE(0, 6), values);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      onFault(name, `is a formula that ${error.message}`);
      break;
    }
  }
  return values;
}

function valueFor(parameter: Parameter, lot: number, earlier: Values): Value {
  if (typeof parameter === 'number') return parameter;
  if (typeof parameter === 'string') return evaluate(parameter, earlier);
  if (Array.isArray(parameter)) return parameter[lot % parameter.length] as Value;
  const { from, to, step = 1 } = parameter;
  return from + step * (lot % (Math.floor((to - from) / step) + 1));
}
