import { DEFAULTS } from '../../engine/conf/hadoop-keys.ts';
import type { Settings } from './replies.ts';

// Hadoop's `/conf` hides only keys with words such as "password" in them, and shows `hadoop.zk.auth` or a password
// inside a URL. So a setting is saved only if its key is named here and its value has the form that the key takes.

const FIGURE = /^(-?[\d.]+(e-?\d+)?[fdw]?( ?[MG]i)?|true|false)$/i;
const WORD = /^[a-z-]{1,40}$/i;
const CLASSES = /^([a-z\d]+\.)+[A-Z]\w*(,\s*([a-z\d]+\.)+[A-Z]\w*)*$/;
/** Users, groups, queues and labels. */
const NAMES = /^[\w\s.,*@$%:-]*$/;
const SHARE = /^(-?[\d.]+w?|\[?(memory|vcores)[\w\s.,/%=-]*\]?)$/;

type Rules = readonly (readonly [keys: string, value: RegExp])[];

const YARN_SITE: Rules = [
  ['yarn.scheduler.(minimum|maximum|increment)-allocation-(mb|vcores)', FIGURE],
  ['yarn.resource-types.(memory-mb|vcores).(minimum|maximum|increment)-allocation', FIGURE],
  ['yarn.scheduler.reservation-threshold.increment-multiple', FIGURE],
  [
    'yarn.scheduler.fair.((dynamic.)?max.assign|assignmultiple|sizebasedweight|reservable-nodes|update-interval-ms)',
    FIGURE,
  ],
  ['yarn.scheduler.fair.(locality.threshold.(node|rack)|continuous-scheduling-enabled|allow-undeclared-pools)', FIGURE],
  ['yarn.scheduler.fair.(user-as-default-queue|preemption(.cluster-utilization-threshold)?)', FIGURE],
  ['yarn.scheduler.fair.(waitTimeBeforeKill|waitTimeBeforeNextStarvationCheck)', FIGURE],
  ['yarn.(acl.enable|cluster.max-application-priority|(am|nm).liveness-monitor.expiry-interval-ms)', FIGURE],
  [
    'yarn.resourcemanager.(am.(global.)?max-attempts|nodemanagers.heartbeat-interval-ms|scheduler.monitor.enable)',
    FIGURE,
  ],
  ['yarn.resourcemanager.scheduler.(class|monitor.policies)', CLASSES],
  ['yarn.resourcemanager.monitor.capacity.preemption.(observe_only|monitoring_interval|max_wait_before_kill)', FIGURE],
  ['yarn.resourcemanager.monitor.capacity.preemption.(total_preemption_per_round|max_ignored_over_capacity)', FIGURE],
  ['yarn.resourcemanager.monitor.capacity.preemption.(natural_termination_factor|\\w+_on_reserved_containers)', FIGURE],
  [
    'yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.(enabled|minimum-threshold|max-allowable-limit)',
    FIGURE,
  ],
  ['yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.preemption-order-policy', /^\w+_first$/i],
  ['yarn.admin.acl', NAMES],
];

const MAPRED_SITE: Rules = [
  ['yarn.app.mapreduce.am.resource.(mb|cpu-vcores)', FIGURE],
  ['mapreduce.((map|reduce).(memory.mb|cpu.vcores)|task.io.sort.mb)', FIGURE],
  ['yarn.app.mapreduce.am.command-opts', /^-Xmx\d+[kmg]?$/i],
];

const QUEUE = 'yarn.scheduler.capacity.(root.([\\w-]+.)*)?';

const CAPACITY: Rules = [
  [`${QUEUE}((maximum-)?capacity|maximum-allocation)`, SHARE],
  [`${QUEUE}(queues|acl_submit_applications|acl_administer_queue|queue-mappings)`, NAMES],
  [`${QUEUE}(accessible-node-labels|default-node-label-expression)`, NAMES],
  [`${QUEUE}acl_application_max_priority`, /^[\w\s.,*@=[\]-]*$/],
  [`${QUEUE}(state|ordering-policy|mapping-rule-format)`, WORD],
  [
    `${QUEUE}(user-limit-factor|minimum-user-limit-percent|user-settings.[\\w@-]+.weight|maximum-am-resource-percent)`,
    FIGURE,
  ],
  [`${QUEUE}(maximum-applications|global-queue-max-application|(user.([\\w@-]+.)?)?max-parallel-apps)`, FIGURE],
  [
    `${QUEUE}((default-application-)?priority|maximum-allocation-(mb|vcores)|(maximum|default)-application-lifetime)`,
    FIGURE,
  ],
  [`${QUEUE}((intra-queue-preemption.)?disable_preemption|lazy-preemption-enabled|reservable)`, FIGURE],
  [`${QUEUE}(auto-create-child-queue|auto-queue-creation-v2|legacy-queue-mode).enabled`, FIGURE],
  [
    `${QUEUE}(ordering-policy.fair.enable-size-based-weight|queue-mappings-override.enable|multi-node-placement-enabled)`,
    FIGURE,
  ],
  [`${QUEUE}(node-locality-delay|rack-locality-additional-delay|reservations-continue-look-all-nodes)`, FIGURE],
  [`${QUEUE}per-node-heartbeat.(multiple-assignments-enabled|maximum-(container|offswitch)-assignments)`, FIGURE],
  [`${QUEUE}schedule-asynchronously.(enable|scheduling-interval-ms)`, FIGURE],
  [`${QUEUE}resource-calculator`, CLASSES],
];

/** Those for yarn-site.xml that differ from the defaults. */
export function allowedSiteSettings(settings: Settings): Map<string, string> {
  return new Map(allowed(settings, YARN_SITE).filter(([key, value]) => value !== DEFAULTS.get(key)));
}

export function allowedCapacitySettings(settings: Settings): Map<string, string> {
  return new Map(allowed(settings, CAPACITY));
}

export function allowedJobSettings(settings: Settings): Map<string, string> {
  return new Map(allowed(settings, MAPRED_SITE).filter(([key, value]) => value !== DEFAULTS.get(key)));
}

/** Whether a report may show this value. A figure or a switch is no secret, unless its key says so. */
export function isShareable(key: string, value: string): boolean {
  const isPlain = FIGURE.test(value) && !/pass|secret|token|key|auth|credential/i.test(key);
  return isPlain || allowed(new Map([[key, value]]), [...YARN_SITE, ...CAPACITY]).length > 0;
}

function allowed(settings: Settings, rules: Rules): [string, string][] {
  const patterns = rules.map(([keys, form]) => ({ keys: new RegExp(`^${keys.replaceAll('.', '\\.')}$`), form }));
  return [...settings]
    .filter(([key, value]) => patterns.some(({ keys, form }) => keys.test(key) && form.test(value.trim())))
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
