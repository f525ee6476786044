import { inJavaHashOrder } from '../../../java-hash-order.ts';
import { excessOf, fitsIn, minus, NO_RESOURCE, plus, type Resource, times } from '../../../resource.ts';
import type { HeldContainer, SchedulerNode } from '../../demand.ts';
import type { FairApplication } from '../application.ts';
import type { Books } from '../books.ts';

const sizeOf = (containers: readonly HeldContainer[]): Resource =>
  containers.reduce((sum, { resource }) => plus(sum, resource), NO_RESOURCE);

/** Chooses the containers to take. No application is taken below its own fair share. */
export class Victims {
  /** Those that have been warned. */
  private readonly doomed = new Set<HeldContainer>();
  /** Each node's containers, oldest first. One that is being killed stays until the node has reported it dead. */
  private readonly tenants = new WeakMap<SchedulerNode, HeldContainer[]>();

  constructor(
    private readonly books: Books,
    private readonly sparesMaster: (application: FairApplication) => boolean,
  ) {}

  /** The node has a new container. */
  notice(node: SchedulerNode): void {
    this.tenants.set(node, this.tenantsOf(node));
  }

  /** For each container that the shortfall covers, those that must go from one node to make room for it. */
  chooseFor(starved: FairApplication): HeldContainer[] {
    const chosen: HeldContainer[] = [];
    let left = starved.shortfall;
    for (const { resource, count } of inJavaHashOrder(starved.demand.asks, ({ priority }) => keyHashOf(priority))) {
      const wanted = Math.min(count, Math.floor(left.memoryMb / resource.memoryMb));
      left = excessOf(left, times(resource, wanted));
      for (let made = 0; made < wanted; made += 1) {
        const group = this.cheapestRoomFor(resource);
        if (!group?.[0]) break;
        for (const container of group) this.doomed.add(container);
        this.books.claims.add(group[0].node, starved, sizeOf(group));
        chosen.push(...group);
      }
    }
    return chosen;
  }

  forget(container: HeldContainer): void {
    this.doomed.delete(container);
  }

  /** On the first node at which it costs no ApplicationMaster, or else the fewest. */
  private cheapestRoomFor(request: Resource): HeldContainer[] | undefined {
    let best: HeldContainer[] | undefined;
    let fewest = Number.POSITIVE_INFINITY;
    for (const node of this.books.nodes) {
      const group = this.roomOn(node, request);
      const masters = group?.filter(({ isMaster }) => isMaster).length ?? fewest;
      if (masters < fewest) [best, fewest] = [group, masters];
      if (fewest === 0) break;
    }
    return best;
  }

  /** The newest first, and ApplicationMasters last. Hadoop takes the first before it looks whether there is room already. */
  private roomOn(node: SchedulerNode, request: Resource): HeldContainer[] | undefined {
    const tenants = this.tenantsOf(node).filter((each) => !(this.doomed.has(each) && isLive(each)));
    const tasks = tenants.filter(({ isMaster }) => !isMaster).reverse();
    const promised = plus(node.reservation?.resource ?? NO_RESOURCE, this.books.claims.totalOn(node));
    let room = excessOf(node.free, promised);
    const group: HeldContainer[] = [];
    for (const container of [...tasks, ...tenants.filter(({ isMaster }) => isMaster)]) {
      if (isLive(container) && this.mayTake(container, group)) {
        group.push(container);
        room = plus(room, container.resource);
      } else if (!isLive(container) && !this.books.isScheduled(container.attempt.application)) continue;
      if (fitsIn(request, room)) return group;
    }
    return undefined;
  }

  private mayTake(container: HeldContainer, besides: readonly HeldContainer[]): boolean {
    const { attempt, isMaster } = container;
    const owner = this.books.applicationOf(attempt);
    if (!owner.queue.isPreemptable || (isMaster && this.sparesMaster(owner))) return false;
    const going = [...this.doomed, ...besides, container].filter((each) => each.attempt === attempt && isLive(each));
    return !owner.isBelow(owner.fairShare, this.books.cluster, minus(owner.used, sizeOf(going)));
  }

  private tenantsOf(node: SchedulerNode): HeldContainer[] {
    const known = this.tenants.get(node)?.filter(({ id }) => node.containers.has(id) || node.dying.has(id)) ?? [];
    return [...new Set([...known, ...node.containers.values()])];
  }
}

function isLive({ node, id }: HeldContainer): boolean {
  return node.containers.has(id);
}

/** An application's asks are gone through in the order of this hash, and not by priority. */
function keyHashOf(priority: number): number {
  return Math.imul(Math.imul(517_861, 9511) + priority, 31 * 31);
}
