import { type Routine, sleep } from '../process.ts';

const DAY_MS = 86_400_000;

/**
 * A process that only waits, and then exits with 0. One that waits for a day or more does not count as work to come,
 * so a cluster that runs nothing else is idle. It still ends if that much time is let pass.
 */
export function* idle(lifeMs: number): Routine<number> {
  if (lifeMs < DAY_MS) yield* sleep(lifeMs);
  else
    yield (clock, resume) => {
      const end = Number.isFinite(lifeMs) && clock.schedule(clock.nowMs + lifeMs, 0, resume, false);
      return () => end && clock.cancel(end);
    };
  return 0;
}
