import { NO_RESOURCE, plus, type Resource, sameResource, times } from '../../resource.ts';
import type { LeafQueue } from './leaf-queue.ts';

/**
 * The limit on a user of weight 1. It is the larger of an equal part of what the active users hold and
 * `minimum-user-limit-percent` of the queue, but at most `user-limit-factor` times the queue's guarantee.
 * A user at or under the limit may take one more container of any size. Preemption within a queue divides the whole
 * queue `among` all its users, whether or not they ask for more.
 */
export function unweightedUserLimit(queue: LeafQueue, among: 'active' | 'all' = 'active'): Resource {
  const { math, shares, users } = queue;
  const { minimumUserLimitPercent, userLimitFactor } = queue.leaf;
  const guarantee = math.max(shares.guarantee, math.minimum);
  const consumed = math.scaleUp(math.cluster, users.clusterRatio);
  // Past its guarantee a queue counts as what it holds and one container more, so that it can keep growing.
  const size = math.exceeds(guarantee, consumed) ? guarantee : plus(consumed, math.minimum);

  const held = among === 'all' ? size : plus(users.activeUsed, math.minimum);
  let weights = 0;
  for (const user of users.byName.values()) {
    if (user.isActive || among === 'all') weights = Math.fround(weights + queue.weightOf(user.name));
  }
  const share = math.max(math.split(held, weights), math.split(times(size, minimumUserLimitPercent), 100));

  const isUncapped = userLimitFactor === -1 || sameResource(shares.guarantee, NO_RESOURCE);
  const cap = isUncapped ? math.roundDown(shares.maximum) : times(guarantee, userLimitFactor);
  return math.roundUp(math.min(share, cap));
}
