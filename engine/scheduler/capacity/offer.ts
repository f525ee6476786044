import type { Ask } from '../../framework/application-master.ts';
import { minus, NO_RESOURCE, plus, type Resource, sameResource } from '../../resource.ts';
import type { Arithmetic } from '../arithmetic.ts';
import { type Demand, MASTER_ASSIGNED, type Reservation, type SchedulerNode } from '../demand.ts';
import type { Level } from '../places.ts';
import type { NextOffer } from '../scheduler.ts';
import type { DelayScheduling } from './delay-scheduling.ts';
import { LeafQueue } from './leaf-queue.ts';
import { activatedText, skippedNodeRemark, userLimitRemark } from './master-diagnostics.ts';
import type { Queue } from './queue.ts';
import type { Reservations } from './reservations.ts';

/** Who should get the node, and how. The scheduler carries it out. */
interface Choice {
  readonly kind: 'allocate' | 'reserve';
  readonly queue: LeafQueue;
  readonly demand: Demand;
  readonly ask: Ask;
  readonly level: Level;
  /** A reservation elsewhere that this container replaces. */
  readonly replaces?: Reservation;
}

/** A queue whose next container is larger than what it has left. Its later siblings may not take that remainder. */
interface Blocked {
  readonly kind: 'blocked';
  readonly headroom: Resource;
}

/** One walk down the queues on behalf of one node, to find the next container. */
export class Offer {
  /** Whether the walk moved a leaf's current limit, from which headrooms follow. */
  movedLimits = false;
  /** If the walk finds nothing, which other nodes it would have found nothing for. */
  verdict: NextOffer = 'no-node-will-do';
  /** Whether an ask that waits for a nearer node has counted this offer. */
  wasCounted = false;

  constructor(
    private readonly node: SchedulerNode,
    private readonly math: Arithmetic,
    private readonly reservations: Reservations,
    private readonly delay: DelayScheduling,
    /** `reservations-continue-look-all-nodes`: an application at a limit may trade a reservation for a free node. */
    private readonly mayTrade: boolean,
  ) {}

  choose(root: Queue): Choice | undefined {
    const result = this.toParent(root, this.math.cluster);
    if (!result || result.kind === 'blocked') return undefined;
    this.verdict = 'on-change';
    if (this.staysWithinLimits(result)) return result;
    // Hadoop has said so by now, and does not take it back.
    if (result.kind === 'allocate') result.queue.note(result.demand, () => MASTER_ASSIGNED);
    return undefined;
  }

  private toParent(queue: Queue, allowed: Resource): Choice | Blocked | undefined {
    const { math } = this;
    const limit = math.min(allowed, queue.shares.maximum);
    if (!this.hasRoom(queue, limit, queue.reserved)) return undefined;
    let withheld: Resource | undefined;
    for (const child of queue.neediestFirst) {
      if (child.pendingCount === 0) continue;
      const childLimit = queue.limitOfChild(child, withheld ? minus(limit, withheld) : limit);
      const result = child instanceof LeafQueue ? this.toLeaf(child, childLimit) : this.toParent(child, childLimit);
      if (result?.kind === 'blocked') withheld = plus(withheld ?? NO_RESOURCE, math.max(result.headroom, NO_RESOURCE));
      else if (result) return result;
    }
    return withheld && { kind: 'blocked', headroom: withheld };
  }

  private toLeaf(queue: LeafQueue, allowed: Resource): Choice | Blocked | undefined {
    const { math } = this;
    const limit = math.min(queue.shares.maximum, allowed);
    const headroom = minus(limit, queue.used);
    let checksRoom = true;
    for (const demand of queue.order.of(queue.active, queue.leaf.ordering)) {
      const tradable = this.mayTrade ? demand.reserved : NO_RESOURCE;
      if (checksRoom) {
        if (!this.hasRoom(queue, limit, tradable)) return undefined;
        checksRoom = tradable !== NO_RESOURCE;
        this.noteLimit(queue, allowed);
        queue.users.recount();
      }
      if (queue.settle(demand)) this.movedLimits = true;
      if (demand.asks.length === 0) continue;
      const { user } = demand.application;
      if (!queue.isWithinUserLimit(user, tradable)) {
        if (!demand.hasMaster) queue.note(demand, () => activatedText(queue, userLimitRemark(queue, user)));
        continue;
      }
      const { used } = queue.users.get(user);
      const userLimit = queue.userLimit(user);
      const overUserLimit = math.exceeds(used, userLimit) ? minus(used, userLimit) : NO_RESOURCE;
      const result = this.toApplication(queue, demand, headroom, overUserLimit);
      if (result) return result;
      if (this.verdict === 'no-node-will-do') this.verdict = 'too-small';
      if (demand.hasMaster) continue;
      // Its diagnostics name the last node that it saw, so no offer may be left out.
      this.verdict = 'on-change';
      queue.note(demand, () => activatedText(queue, skippedNodeRemark(this.node)));
    }
    return undefined;
  }

  /** Only the most urgent ask is looked at: a map that would fit waits behind a reduce that does not. */
  private toApplication(
    queue: LeafQueue,
    demand: Demand,
    headroom: Resource,
    overUserLimit: Resource,
  ): Choice | Blocked | undefined {
    const { math, node, reservations, mayTrade } = this;
    const ask = mayTrade ? demand.asks[0] : demand.asks.find((each) => reservations.allowsAnother(queue, demand, each));
    if (!ask) return undefined;
    if (!math.fits(ask.resource, mayTrade ? plus(headroom, demand.reserved) : headroom)) {
      return { kind: 'blocked', headroom };
    }
    if (demand.blacklist.has(node.host)) {
      this.verdict = 'on-change';
      return undefined;
    }
    if (this.delay.countOffer(demand, ask)) this.wasCounted = true;
    const level = this.delay.levelOn(demand, ask, node);
    if (!level || !math.fits(ask.resource, node.total)) return undefined;

    const excess = math.max(minus(ask.resource, headroom), overUserLimit);
    const isOverLimit = mayTrade && math.calculator.isPositive(excess);
    const kind = math.fits(ask.resource, node.free) ? 'allocate' : 'reserve';
    if (!isOverLimit && reservations.allowsAnother(queue, demand, ask)) return { kind, queue, demand, ask, level };
    if (kind === 'reserve') return undefined;
    const needed = isOverLimit ? excess : ask.resource;
    const replaces = reservations
      .inTradingOrder(demand, ask.priority)
      .find(({ resource }) => math.fits(needed, resource));
    return replaces && { kind, queue, demand, ask, level, replaces };
  }

  private hasRoom(queue: Queue, limit: Resource, tradable: Resource): boolean {
    return (
      this.math.exceeds(limit, queue.used) || (this.mayTrade && this.math.exceeds(limit, minus(queue.used, tradable)))
    );
  }

  private noteLimit(queue: LeafQueue, allowed: Resource): void {
    const before = queue.currentLimit;
    queue.setCurrentLimit(allowed);
    this.movedLimits ||= !sameResource(before, queue.currentLimit);
  }

  /** The walk is hopeful about reservations. This last check is exact, and a choice that fails it wastes the heartbeat. */
  private staysWithinLimits({ queue, demand, ask, replaces }: Choice): boolean {
    const { math } = this;
    const { user } = demand.application;
    const freed = replaces?.resource ?? NO_RESOURCE;
    if (math.exceeds(minus(queue.users.get(user).used, freed), queue.userLimit(user))) return false;
    return queue.lineage.every((each) => math.fits(plus(each.used, minus(ask.resource, freed)), each.shares.maximum));
  }
}
