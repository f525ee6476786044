import type { Cancel, Clock } from './clock.ts';

/** Arranges for `resume` to be called once, from a later event, and returns how to call that off. */
export type Suspension = (clock: Clock, resume: () => void) => Cancel;

/** Sequential code in virtual time: a client, an ApplicationMaster, a task. Compose with `yield*`. */
export type Routine<T> = Generator<Suspension, T, void>;

/** Runs a routine from the next event on. Cancelling is a kill: its `finally` blocks run and `onExit` does not. */
export function spawn<T>(clock: Clock, routine: Routine<T>, onExit: (value: T) => void): Cancel {
  let killed = false;
  let running = false;
  let cancel = clock.after(0, resume);

  function resume(): void {
    running = true;
    const step = routine.next();
    running = false;
    if (killed) routine.return(undefined as T);
    else if (step.done) onExit(step.value);
    else cancel = step.value(clock, resume);
  }

  return () => {
    killed = true;
    cancel();
    // A routine can bring about its own death, and a running generator cannot be closed.
    if (!running) routine.return(undefined as T);
  };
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
