import type { Clock } from '../../clock.ts';
import type { Sourced } from './allocation-file/element.ts';
import type { FairApplication } from './application.ts';
import type { FairQueue } from './queue.ts';
import type { QueueTree } from './queue-tree.ts';

/** A `maxRunningApps` that has been reached: a queue's, or else the user's. */
export interface ReachedLimit {
  readonly queue?: FairQueue;
  readonly running: number;
  readonly limit: Sourced<number>;
}

/** Holds applications back while their user, their queue or a queue above it runs as many as it may. */
export class RunningLimit {
  private readonly runningByUser = new Map<string, number>();
  private readonly heldBack = new Set<FairApplication>();

  constructor(
    private readonly queues: QueueTree,
    private readonly clock: Clock,
  ) {}

  reachedBy({ user }: FairApplication, leaf: FairQueue): ReachedLimit | undefined {
    const [running, limit] = [this.runningByUser.get(user) ?? 0, this.queues.allocations.runningLimitOf(user)];
    if (running >= limit.value) return { running, limit };
    const queue = leaf.lineage.find((each) => roomIn(each) <= 0);
    return queue && { queue, running: queue.runnableCount, limit: queue.settings.maxRunningApps };
  }

  /** A refusal also goes into the application's diagnostics. */
  admits(application: FairApplication, leaf: FairQueue): boolean {
    const reached = this.reachedBy(application, leaf);
    if (!reached) return true;
    const who = reached.queue ? `queue "${leaf.path}"` : `user "${application.user}"`;
    application.describe(`The ${who} has reached the maximum limit of runnable applications.`, this.clock.nowMs);
    return false;
  }

  enter(application: FairApplication, queue: FairQueue, isRunnable: boolean): void {
    application.enter(queue, isRunnable);
    if (isRunnable) this.count(application.user, 1);
    else this.heldBack.add(application);
  }

  leave(application: FairApplication): void {
    if (application.isRunnable) this.count(application.user, -1);
    this.heldBack.delete(application);
    application.leave();
  }

  /** One that is still held back goes to the back of the queue's line, and keeps its place in its user's. */
  move(application: FairApplication, to: FairQueue, isRunnable: boolean): void {
    if (isRunnable) this.leave(application);
    else application.leave();
    this.enter(application, to, isRunnable);
  }

  /** One of `user`'s applications has stopped running in `leaf`. Only a limit that was just reached has others waiting. */
  fillPlace(user: string, leaf: FairQueue): void {
    const highest = leaf.lineage.findLast((queue) => roomIn(queue) === 1);
    const lines = highest ? linesUnder(highest) : [];
    if ((this.runningByUser.get(user) ?? 0) === this.queues.allocations.runningLimitOf(user).value - 1)
      lines.push([...this.heldBack].filter((each) => each.user === user));
    this.release(lines, lines.length);
  }

  reconsiderAll(): void {
    this.release(linesUnder(this.queues.root), Number.POSITIVE_INFINITY);
  }

  /** Always tries the oldest of those at the front of a line. */
  private release(lines: FairApplication[][], most: number): void {
    for (let count = 0; count < most; ) {
      const fronts = lines.flatMap((line) => line.slice(0, 1));
      if (fronts.length === 0) return;
      const next = fronts.reduce((a, b) => (b.rank < a.rank ? b : a));
      lines.find((line) => line[0] === next)?.shift();
      if (next.isRunnable || !this.admits(next, next.queue)) continue;
      this.move(next, next.queue, true);
      count += 1;
    }
  }

  private count(user: string, change: number): void {
    this.runningByUser.set(user, (this.runningByUser.get(user) ?? 0) + change);
  }
}

export function roomIn({ settings, runnableCount }: FairQueue): number {
  return settings.maxRunningApps.value - runnableCount;
}

/** The waiting applications of each leaf that has room all the way down from `queue`. */
function linesUnder(queue: FairQueue): FairApplication[][] {
  if (roomIn(queue) <= 0) return [];
  return queue.isLeaf ? [[...queue.heldBack]] : queue.children.flatMap(linesUnder);
}
