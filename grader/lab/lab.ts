import type { Files } from '../files/listing.ts';
import type { LatePolicy } from './late-policy.ts';
import type { Rubric } from './rubric.ts';

/** For each conf file that a student may change, the keys that they may change in it. `*` stands for any text. */
export type Editable = Readonly<Record<string, readonly string[]>>;

/** A loaded lab. It is plain data, so it can be sent to a worker. */
export interface Lab {
  readonly name: string;
  readonly title: string;
  /** Absolute. */
  readonly folder: string;
  readonly editable: Editable;
  readonly starter: Files;
  readonly late?: LatePolicy;
  readonly rubric?: Rubric;
}
