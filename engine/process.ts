import type { Cancel, Clock } from './clock.ts';

/** Arranges for `resume` to be called once, from a later event, and returns how to call that off. */
export type Suspension = (clock: Clock, resume: () => void) => Cancel;

/** Sequential code in virtual time: a client, an ApplicationMaster, a task. Compose with `yield*`. */
export type Routine<T> = Generator<Suspension, T, void>;

/** Runs a routine from the next event on, or after a delay. Cancelling is a kill: its `finally` blocks run and `onExit` does not. */
export function spawn<T>(clock: Clock, routine: Routine<T>, onExit: (value: T) => void, delayMs: number = 0): Cancel {
  const process = new Process(clock, routine, onExit, delayMs);
  return () => process.kill();
}

class Process<T> {
  private readonly resume = this.advance.bind(this);
  private cancel: Cancel;
  private isKilled = false;
  private isRunning = false;

  constructor(
    private readonly clock: Clock,
    private readonly routine: Routine<T>,
    private readonly onExit: (value: T) => void,
    delayMs: number,
  ) {
    this.cancel = clock.after(delayMs, this.resume);
  }

  kill(): void {
    this.isKilled = true;
    this.cancel();
    // A routine can bring about its own death, and a running generator cannot be closed.
    if (!this.isRunning) this.routine.return(undefined as T);
  }

  private advance(): void {
    this.isRunning = true;
    const step = this.routine.next();
    this.isRunning = false;
    if (this.isKilled) this.routine.return(undefined as T);
    else if (step.done) this.onExit(step.value);
    else this.cancel = step.value(this.clock, this.resume);
  }
}

export function* sleep(durationMs: number): Routine<void> {
  yield (clock, resume) => clock.after(durationMs, resume);
}

/** Tells waiting routines that something changed, so that none has to poll and an idle cluster has no events. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

/** Waits until `holds`, which is tried again whenever one of the signals fires. Returns false on a time-out. */
export function* waitUntil(
  signals: Signal | readonly Signal[],
  holds: () => boolean,
  timeoutMs: number = Number.POSITIVE_INFINITY,
): Routine<boolean> {
  let deadlineMs: number | undefined;
  let timedOut = false;
  while (!holds()) {
    if (timedOut) return false;
    yield (clock, resume) => {
      deadlineMs ??= clock.nowMs + timeoutMs;
      const cancels = [signals].flat().map((signal) => signal.listen(() => wake(0)));
      const cancelAll = (): void => {
        for (const cancel of cancels.splice(0)) cancel();
      };
      const wake = (delayMs: number): void => {
        if (delayMs === 0) cancelAll();
        const proceed = (): void => {
          cancelAll();
          timedOut = clock.nowMs >= (deadlineMs ?? 0);
          resume();
        };
        cancels.push(clock.after(delayMs, proceed));
      };
      if (Number.isFinite(deadlineMs)) wake(deadlineMs - clock.nowMs);
      return cancelAll;
    };
  }
  return true;
}
