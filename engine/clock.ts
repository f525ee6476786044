import TinyQueue from 'tinyqueue';

export type Cancel = () => void;

export interface ClockEvent {
  readonly instant: Instant;
  /** Orders events of one instant. Ordinary events have rank 0 and each heartbeat has its own. */
  readonly rank: number;
  action: (() => void) | undefined;
  /** False for a heartbeat that is expected to change nothing. Only needed events keep the clock from idling. */
  needed: boolean;
}

/** The events of one millisecond. Many share one, so queueing instants is much cheaper than queueing events. */
class Instant {
  /** Those that have neither run nor been cancelled. */
  liveCount = 0;
  private readonly ordinary: ClockEvent[] = [];
  private taken = 0;
  private heartbeats: TinyQueue<ClockEvent> | undefined;

  add(event: ClockEvent): void {
    this.liveCount += 1;
    if (event.rank === 0) this.ordinary.push(event);
    else {
      this.heartbeats ??= new TinyQueue([], byRank);
      this.heartbeats.push(event);
    }
  }

  take(): ClockEvent | undefined {
    return this.taken < this.ordinary.length ? this.ordinary[this.taken++] : this.heartbeats?.pop();
  }
}

function byRank(a: ClockEvent, b: ClockEvent): number {
  return a.rank - b.rank;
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
  /** By time since the start, which unlike the time itself is a small integer to V8. */
  private readonly instants = new Map<number, Instant>();
  private readonly offsetsMs = new TinyQueue<number>();
  private ranks = 0;
  private neededCount = 0;
  private rankReached = Number.POSITIVE_INFINITY;

  constructor(
    private readonly startMs: number,
    readonly skipsHeartbeats: boolean = true,
  ) {
    this.nowMs = startMs;
  }

  /** True when nothing can ever happen again without a push from outside. */
  get isIdle(): boolean {
    return this.neededCount === 0;
  }

  after(delayMs: number, action: () => void): Cancel {
    const event = this.delay(delayMs, action);
    return () => this.cancel(event);
  }

  /** Like `after`, for a caller that makes so many events that a closure for each would count. */
  delay(delayMs: number, action: () => void): ClockEvent {
    return this.schedule(this.nowMs + Math.max(0, Math.round(delayMs)), 0, action, true);
  }

  /** Runs all events of the next instant that has any, unless that is after `limitMs`. Returns whether it did. */
  step(limitMs: number = Number.POSITIVE_INFINITY): boolean {
    const offsetMs = this.nextOffsetMs();
    if (offsetMs === undefined || this.startMs + offsetMs > limitMs) return false;
    if (this.startMs + offsetMs > this.nowMs) this.rankReached = 0;
    this.nowMs = this.startMs + offsetMs;
    const instant = this.instants.get(offsetMs);
    for (let event = instant?.take(); event; event = instant?.take()) {
      const { action } = event;
      if (!action) continue;
      this.cancel(event);
      this.rankReached = Math.max(this.rankReached, event.rank);
      this.eventCount += 1;
      action();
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
    const offsetMs = timeMs - this.startMs;
    let instant = this.instants.get(offsetMs);
    if (!instant) {
      instant = new Instant();
      this.instants.set(offsetMs, instant);
      this.offsetsMs.push(offsetMs);
    }
    const event = { instant, rank, action, needed };
    if (needed) this.neededCount += 1;
    instant.add(event);
    return event;
  }

  need(event: ClockEvent): void {
    if (!event.needed) this.neededCount += 1;
    event.needed = true;
  }

  cancel(event: ClockEvent): void {
    if (event.needed) this.neededCount -= 1;
    if (event.action) event.instant.liveCount -= 1;
    event.needed = false;
    event.action = undefined;
  }

  private nextOffsetMs(): number | undefined {
    const { instants, offsetsMs } = this;
    for (let offsetMs = offsetsMs.peek(); offsetMs !== undefined; offsetMs = offsetsMs.peek()) {
      if (instants.get(offsetMs)?.liveCount) return offsetMs;
      instants.delete(offsetMs);
      offsetsMs.pop();
    }
    return undefined;
  }
}
