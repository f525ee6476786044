import { MONITOR_SWITCH, POLICY_PREFIX } from '../../../engine/scheduler/capacity/preemption/policy.ts';
import { PREFIX } from '../../../engine/scheduler/capacity/queue-settings.ts';
import { ROUND_MS } from '../conf-files.ts';
import type { Scenario } from '../scenario.ts';
import { queuesOf } from './queues.ts';
import { Random } from './random.ts';

/** The same scenario with the Capacity Scheduler's monitor on, and with users who may borrow. */
export function withPreemption(scenario: Scenario, seed: number): Scenario {
  const random = new Random(-seed);
  const policy = {
    monitoring_interval: ROUND_MS,
    max_wait_before_kill: ROUND_MS * random.pick([0, 1, 1, 1.5, 3]),
    total_preemption_per_round: random.pick([0.1, 0.3, 0.5, 1]),
    natural_termination_factor: random.pick([0.2, 0.5, 1]),
    max_ignored_over_capacity: random.pick([0, 0.1, 0.1, 0.5]),
    observe_only: random.chance(3),
    'conservative-drf': random.chance(20),
    'intra-queue-preemption.enabled': random.chance(50),
    'intra-queue-preemption.max-allowable-limit': random.pick([0.2, 0.5, 1]),
    'intra-queue-preemption.preemption-order-policy': random.pick(['userlimit_first', 'priority_first']),
  };
  const shields = queuesOf(scenario.scheduler).flatMap((path) =>
    random.chance(15) ? [[`${PREFIX}.${path}.disable_preemption`, random.chance(70)]] : [],
  );
  const settings = [
    [MONITOR_SWITCH, true],
    [`${PREFIX}.user-limit-factor`, random.pick([2, 10, -1])],
    ...Object.entries(policy).map(([key, value]) => [`${POLICY_PREFIX}.${key}`, value]),
    ...shields,
  ];
  return {
    ...scenario,
    yarnSite: { ...scenario.yarnSite, ...Object.fromEntries(settings.map((pair) => pair.map(String))) },
  };
}
