import type { Demand } from '../demand.ts';
import type { LeafQueue } from './leaf-queue.ts';
import { PREFIX } from './queue-settings.ts';

/** `max-parallel-apps`, for each queue and each user. An application over it is accepted and held back. */
export class ParallelLimit {
  private readonly runningByUser = new Map<string, number>();
  private held: { readonly queue: LeafQueue; readonly demand: Demand }[] = [];

  add(queue: LeafQueue, demand: Demand, from?: LeafQueue): void {
    if (this.hasRoom(queue, demand)) {
      this.count(demand, 1);
      queue.add(demand, from);
    } else {
      queue.heldBack.push(demand);
      this.held.push({ queue, demand });
    }
  }

  remove(queue: LeafQueue, demand: Demand): void {
    if (queue.heldBack.includes(demand)) this.held = this.held.filter((each) => each.demand !== demand);
    else this.count(demand, -1);
    queue.remove(demand);
  }

  /** Lets through, oldest first, whatever now fits. */
  reconsider(): void {
    for (const { queue, demand } of this.held.splice(0)) {
      queue.heldBack = queue.heldBack.filter((each) => each !== demand);
      this.add(queue, demand);
    }
  }

  private hasRoom(queue: LeafQueue, { application: { user } }: Demand): boolean {
    const { conf } = queue.spec.settings;
    const forAnyUser = conf.int(`${PREFIX}.user.max-parallel-apps`, Number.POSITIVE_INFINITY);
    if ((this.runningByUser.get(user) ?? 0) >= conf.int(`${PREFIX}.user.${user}.max-parallel-apps`, forAnyUser))
      return false;
    return queue.lineage.every((each) => each.runnableCount < each.spec.maxParallelApplications);
  }

  private count({ application: { user } }: Demand, change: number): void {
    this.runningByUser.set(user, (this.runningByUser.get(user) ?? 0) + change);
  }
}
