import type { Routine } from '../process.ts';

/** A program that never ends. It has no timer, so a cluster that runs only these is idle. */
export function* idle(): Routine<number> {
  for (;;) yield () => () => {};
}
