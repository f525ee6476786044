import type { Setting } from '../../conf/setting.ts';
import { fitsIn, minus, NO_RESOURCE, plus, type Resource, sameResource } from '../../resource.ts';
import type { Demand, SchedulerNode } from '../demand.ts';
import type { ExplainedWait } from '../scheduler.ts';
import { userAmLimitOf } from './activation.ts';
import type { LeafQueue } from './leaf-queue.ts';

/** The first limit that stands between an application and its next container, in the order in which they are applied. */
export function whyWaiting(
  queue: LeafQueue,
  demand: Demand,
  nodes: Iterable<SchedulerNode>,
): ExplainedWait | undefined {
  const [ask] = demand.asks;
  if (!ask) return undefined;
  const { math, shares } = queue;
  const { settings } = queue.spec;
  const about = { queue: queue.path, request: ask.resource, role: ask.role };
  const user = queue.users.byName.get(demand.application.user);
  const capacity = settings.own('capacity');
  const minimumAllocation = settings.conf.setting('yarn.scheduler.minimum-allocation-mb');
  const userSettings = ['user-limit-factor', 'minimum-user-limit-percent'].map((name) => settings.ownOrGlobal(name));

  if (math.cluster.memoryMb === 0) return { wait: { ...about, reason: 'no-nodes' }, settings: [] };
  if (!user || queue.heldBack.includes(demand)) {
    const blame = queue.lineage.map(({ spec }) => spec.settings.ownOrGlobal('max-parallel-apps'));
    return { wait: { ...about, reason: 'parallel-limit' }, settings: blame };
  }
  if (queue.waiting.includes(demand)) {
    const percent = settings.ownOrGlobal('maximum-am-resource-percent');
    if (!math.fits(plus(queue.amUsed, ask.resource), queue.amLimit)) {
      const wait = { ...about, reason: 'am-limit', used: queue.amUsed, limit: queue.amLimit } as const;
      return { wait, settings: [percent, minimumAllocation] };
    }
    const limit = userAmLimitOf(queue, queue.weightOf(user.name));
    const wait = { ...about, reason: 'user-am-limit', used: user.amUsed, limit } as const;
    return { wait, settings: [percent, capacity, ...userSettings] };
  }

  const { reserved } = demand;
  const limit = queue.userLimit(user.name);
  if (math.exceeds(minus(user.used, reserved), limit)) {
    const activeUsers = [...queue.users.byName.values()].filter((each) => each.isActive).length;
    const figures = { used: user.used, limit, guarantee: shares.guarantee, cluster: math.cluster, activeUsers };
    return {
      wait: {
        ...about,
        reason: 'user-limit',
        user: user.name,
        masterOnly: sameResource(user.used, user.amUsed),
        ...figures,
      },
      settings: [capacity, ...userSettings, minimumAllocation],
    };
  }
  const capped = queue.lineage.find(
    (each) =>
      math.exceeds(math.cluster, each.shares.maximum) &&
      !math.fits(plus(minus(each.used, reserved), ask.resource), each.shares.maximum),
  );
  if (capped) {
    const figures = { queue: capped.path, used: capped.used, limit: capped.shares.maximum };
    return {
      wait: { ...about, reason: 'queue-maximum', ...figures },
      settings: [capped.spec.settings.own('maximum-capacity')],
    };
  }

  let largestFree: Resource = NO_RESOURCE;
  let largestNode: Resource = NO_RESOURCE;
  for (const node of nodes) {
    const isOpen = !node.reservation || node.reservation.demand === demand;
    if (!fitsIn(node.total, largestNode)) largestNode = math.max(largestNode, node.total);
    if (!isOpen || fitsIn(node.free, largestFree)) continue;
    if (math.fits(ask.resource, node.free)) return undefined;
    largestFree = math.max(largestFree, node.free);
  }
  const blame: Setting[] = [settings.conf.setting('yarn.nodemanager.resource.memory-mb'), minimumAllocation];
  return { wait: { ...about, reason: 'no-room', largestFree, largestNode }, settings: blame };
}
