import {
  leastOfEach,
  minus,
  mostOfEach,
  NO_RESOURCE,
  plus,
  type Resource,
  sameResource,
  times,
} from '../../../resource.ts';
import { LeafQueue } from '../leaf-queue.ts';
import type { Queue } from '../queue.ts';
import { isPreemptable } from './policy.ts';

/** What a queue holds and wants at the start of a round, and what the round makes of that. */
export class Claim {
  readonly children: readonly Claim[];
  readonly used: Resource;
  readonly guarantee: Resource;
  readonly maximum: Resource;
  /** What its users ask for, as far as their user limits would let them have it. */
  readonly wanted: Resource;
  /** The same, less what is reserved for them, which `used` counts already. */
  readonly wantedUnreserved: Resource;
  /** What it holds beyond its guarantee, in two parts. */
  readonly exposed: Resource;
  readonly shielded: Resource;
  ideal: Resource = NO_RESOURCE;
  /** What it should give up, scaled down to what one round may take. */
  excess: Resource = NO_RESOURCE;

  constructor(readonly queue: Queue) {
    const { math, shares } = queue;
    const orShare = (amount: Resource, share: number): Resource =>
      sameResource(amount, NO_RESOURCE) ? times(math.cluster, share) : amount;
    const sum = (part: (child: Claim) => Resource): Resource => this.children.map(part).reduce(plus, NO_RESOURCE);
    this.children = queue.children.map((child) => new Claim(child));
    this.used = queue.used;
    this.guarantee = orShare(shares.guarantee, shares.absoluteCapacity);
    this.maximum = orShare(shares.maximum, shares.absoluteMaximumCapacity);
    const borrowed = math.max(minus(this.used, this.guarantee), NO_RESOURCE);
    if (queue instanceof LeafQueue) {
      this.wanted = wantedIn(queue, false);
      this.wantedUnreserved = wantedIn(queue, true);
      this.exposed = isPreemptable(queue) ? borrowed : NO_RESOURCE;
    } else {
      this.wanted = sum((child) => child.wanted);
      this.wantedUnreserved = sum((child) => child.wantedUnreserved);
      this.exposed = math.min(
        sum((child) => child.exposed),
        borrowed,
      );
    }
    this.shielded = minus(borrowed, this.exposed);
  }

  leaves(): LeafClaim[] {
    return this.queue instanceof LeafQueue
      ? [this as Claim as LeafClaim]
      : this.children.flatMap((child) => child.leaves());
  }
}

export type LeafClaim = Claim & { readonly queue: LeafQueue };

function wantedIn(queue: LeafQueue, isLessReserved: boolean): Resource {
  const byUser = new Map<string, Resource>();
  for (const { application, pending, reserved } of queue.active) {
    const asked = isLessReserved ? mostOfEach(minus(pending, reserved), NO_RESOURCE) : pending;
    byUser.set(application.user, plus(byUser.get(application.user) ?? NO_RESOURCE, asked));
  }
  let wanted = NO_RESOURCE;
  for (const [name, asked] of byUser) {
    const room = minus(queue.userLimit(name), queue.users.byName.get(name)?.used ?? NO_RESOURCE);
    wanted = plus(wanted, leastOfEach(asked, mostOfEach(room, NO_RESOURCE)));
  }
  return wanted;
}
