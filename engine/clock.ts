import TinyQueue from 'tinyqueue';

export type Cancel = () => void;

export interface ClockEvent {
  readonly timeMs: number;
  /** Orders events of one instant. Ordinary events have rank 0 and each heartbeat has its own. */
  readonly rank: number;
  readonly sequence: number;
  action: (() => void) | undefined;
  /** False for a heartbeat that is expected to change nothing. Only needed events keep the clock from idling. */
  needed: boolean;
}

/** A point in the order of events, which is finer than a time. */
export interface Moment {
  readonly timeMs: number;
  /** Heartbeats up to this rank have had their turn at that time. */
  readonly rank: number;
}

/** Virtual time and the event queue. Time is in whole milliseconds since the epoch. */
export class Clock {
  nowMs: number;
  /** Events run so far. Limits count these, never the wall clock. */
  eventCount = 0;
  private readonly queue = new TinyQueue<ClockEvent>(
    [],
    (a, b) => a.timeMs - b.timeMs || a.rank - b.rank || a.sequence - b.sequence,
  );
  private sequence = 0;
  private ranks = 0;
  private neededCount = 0;
  private rankReached = Number.POSITIVE_INFINITY;

  constructor(
    startMs: number,
    readonly skipsHeartbeats: boolean = true,
  ) {
    this.nowMs = startMs;
  }

  /** True when nothing can ever happen again without a push from outside. */
  get isIdle(): boolean {
    return this.neededCount === 0;
  }

  after(delayMs: number, action: () => void): Cancel {
    const event = this.schedule(this.nowMs + Math.max(0, Math.round(delayMs)), 0, action, true);
    return () => this.cancel(event);
  }

  /** Runs all events of the next instant that has any, unless that is after `limitMs`. Returns whether it did. */
  step(limitMs: number = Number.POSITIVE_INFINITY): boolean {
    const timeMs = this.peek()?.timeMs;
    if (timeMs === undefined || timeMs > limitMs) return false;
    if (timeMs > this.nowMs) this.rankReached = 0;
    this.nowMs = timeMs;
    for (let event = this.peek(); event?.timeMs === timeMs; event = this.peek()) {
      const { action } = event;
      this.cancel(event);
      this.rankReached = Math.max(this.rankReached, event.rank);
      this.eventCount += 1;
      action?.();
    }
    this.rankReached = Number.POSITIVE_INFINITY;
    return true;
  }

  advance(durationMs: number): void {
    const endMs = this.nowMs + Math.round(durationMs);
    while (this.step(endMs));
    this.nowMs = endMs;
  }

  // The rest is for Heartbeat, which must fire at the same place in the order whether or not it skipped earlier beats.

  newRank(): number {
    this.ranks += 1;
    return this.ranks;
  }

  get moment(): Moment {
    return { timeMs: this.nowMs, rank: this.rankReached };
  }

  schedule(timeMs: number, rank: number, action: () => void, needed: boolean): ClockEvent {
    const event = { timeMs, rank, sequence: this.sequence++, action, needed };
    if (needed) this.neededCount += 1;
    this.queue.push(event);
    return event;
  }

  need(event: ClockEvent): void {
    if (!event.needed) this.neededCount += 1;
    event.needed = true;
  }

  cancel(event: ClockEvent): void {
    if (event.needed) this.neededCount -= 1;
    event.needed = false;
    event.action = undefined;
  }

  private peek(): ClockEvent | undefined {
    while (this.queue.length > 0 && this.queue.peek()?.action === undefined) this.queue.pop();
    return this.queue.peek();
  }
}
