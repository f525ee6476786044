import { NO_RESOURCE, plus, type Resource } from '../../resource.ts';
import type { Demand } from '../demand.ts';
import type { LeafQueue } from './leaf-queue.ts';

const { fround } = Math;

type Activation = 'within-am-limit' | 'first-in-queue' | 'am-limit' | 'user-am-limit';

/** The limit is a share of what the queue could grow to when the scheduler last looked, or of its guarantee if more. */
export function amBaseOf(queue: LeafQueue): Resource {
  const { math, currentLimit } = queue;
  const { guarantee } = queue.shares;
  return math.fits(guarantee, currentLimit) ? currentLimit : guarantee;
}

/** Unlike the queue's limit, this starts from the guarantee. So in a small queue it is the one that binds. */
export function userAmLimitOf(queue: LeafQueue, weight: number): Resource {
  const { math } = queue;
  return math.min(math.scaleUp(queue.shares.guarantee, userAmShareOf(queue, weight)), queue.amLimit);
}

export function userAmShareOf(queue: LeafQueue, weight: number): number {
  const { spec, leaf } = queue;
  const part = Math.max(
    fround(leaf.minimumUserLimitPercent / 100),
    fround(1 / Math.max(queue.users.contenderCount, 1)),
  );
  const weighted = fround(spec.amPercent * Math.min(fround(part * weight), 1));
  return leaf.userLimitFactor === -1 ? spec.amPercent : fround(weighted * leaf.userLimitFactor);
}

export function decideActivation(queue: LeafQueue, demand: Demand, userAmLimit: Resource): Activation {
  const { math } = queue;
  const user = queue.users.get(demand.application.user);
  const fitsQueue = math.fits(plus(queue.amUsed, demand.masterResource), queue.amLimit);
  if (fitsQueue && math.fits(plus(user.amUsed, demand.masterResource), userAmLimit)) return 'within-am-limit';
  // Without this exception a small queue could run nothing.
  if (!math.exceeds(queue.amUsed, NO_RESOURCE)) return 'first-in-queue';
  return fitsQueue ? 'user-am-limit' : 'am-limit';
}
