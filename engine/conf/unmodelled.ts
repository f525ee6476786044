import type { Configuration } from './configuration.ts';
import { DEFAULTS } from './hadoop-keys.ts';
import type { Setting } from './setting.ts';

const either = (...patterns: string[]): RegExp =>
  new RegExp(`^(?:${patterns.join('|').replaceAll(/\.(?![*+])/g, '\\.')})$`);

/** The daemons' keys that the engine acts on. */
const MODELLED = either(
  'yarn.(acl.enable|admin.acl|cluster.max-application-priority|log-aggregation-enable)',
  'yarn.resourcemanager.(ha.enabled|store.class|(work-preserving-)?recovery.enabled|state-store.max-completed-applications)',
  'yarn.resourcemanager.(connect.(max-wait|retry-interval).ms|nodes.(in|ex)clude-path)',
  'yarn.client.failover-(max-attempts|sleep-(base|max)-ms)',
  'yarn.(am|nm).liveness-monitor.expiry-interval-ms',
  'yarn.scheduler.(minimum|maximum)-allocation-(mb|vcores)',
  'yarn.resourcemanager.(scheduler.class|am.(global.)?max-attempts|max-completed-applications)',
  'yarn.resourcemanager.(nodemanagers.heartbeat-interval-ms|work-preserving-recovery.scheduling-wait-ms)',
  'yarn.resourcemanager.scheduler.monitor.(enable|policies)',
  'yarn.nodemanager.(aux-services.*|env-whitelist|remote-app-log-dir(-suffix)?)',
  'yarn.nodemanager.resource.(memory-mb|cpu-vcores|memory.enforced)',
  'yarn.nodemanager.(container-executor.class|resource.(cpu.enabled|percentage-physical-cpu-limit))',
  'yarn.nodemanager.linux-container-executor.(nonsecure-mode.(limit-users|local-user)|resources-handler.class|cgroups.strict.*)',
  'yarn.(timeline-service|system-metrics-publisher).enabled|yarn.rm.system-metrics-publisher.emit-container-events',
  'yarn.nodemanager.([pv]mem-check-enabled|vmem-pmem-ratio|container-monitor.(enabled|interval-ms))',
);

/** Keys that only say where a daemon listens or keeps files, or how many threads it has. No verdict depends on them. */
const HARMLESS = either(
  'yarn.*(address|hostname|bind-host|url|dirs?|(?<!clude-|script.)path|thread-count|thread-pool-size(-max)?)',
  'yarn.*(retain-seconds|retain-check-interval-seconds|debug-delay-sec|compression-type)',
  'yarn.(webapp|web-proxy|log-aggregation.file-|nodemanager.(localizer|webapp)|resourcemanager.webapp).*',
  'yarn.(application.classpath|resourcemanager.cluster-id|nodemanager.disk-health-checker.*)',
  'yarn.resourcemanager.((fs.|leveldb-|zk-)state-store.*|decommissioning-nodes-watcher.*)',
  'yarn.nodemanager.linux-container-executor.(group|cgroups.(?!strict).*)',
  // The engine reads those that decide an election. The rest tune retries.
  'yarn.resourcemanager.ha.(?!enabled$).*',
  // All but those that change what the timeline server lists, or to whom.
  'yarn.timeline-service.(?!enabled$|version$|ttl-ms$|http-authentication|generic-application-history.max).*',
  // The MapReduce client answers for its own keys.
  'yarn.app.mapreduce.*',
);

/** The schedulers' own keys are not in Hadoop's list of defaults, so these are named: the key, then its idle values. */
const SCHEDULER_FEATURES: readonly (readonly [RegExp, RegExp])[] = [
  [/\.(auto-create-child-queue|auto-queue-creation-v2|multi-node-placement)[.-]enabled$/, /^false$/],
  [/\.(reservable|lazy-preemption-enabled|underutilized-preemption\.enabled)$/, /^false$/],
  [/\.preemption\.(\w+_on_reserved_containers|preemption-to-balance-queue-after-satisfied\.enabled)$/, /^false$/],
  [/\.legacy-queue-mode\.enabled$/, /^true$/],
  [/\.mapping-rule-format$/, /^legacy$/],
  [/\.(maximum|default)-application-lifetime$/, /^(0|-\d+)$/],
  [/\.(default-node-label-expression|workflow-priority-mappings)$/, /^$/],
  [/\.accessible-node-labels\..+$/, /^$/],
  [/\.acl_application_max_priority$/, /^\*?$/],
  [/\.fair\.continuous-scheduling-enabled$/, /^(?!true$)/],
];

/**
 * The settings that real Hadoop would act on and the engine does not. For YARN's own keys the rule errs toward telling
 * the user: any key that Hadoop knows, set to other than its default, unless it is modelled or known to be harmless.
 */
export function unmodelledSettings(conf: Configuration): Setting[] {
  const suspects = [...conf.keys()].filter(
    (key) => /^(yarn|net\.topology)\./.test(key) || key === 'hadoop.security.authentication',
  );
  return suspects
    .filter((key) => {
      if (/^yarn\.((scheduler|resourcemanager\.monitor)\.capacity|scheduler\.fair)\./.test(key)) {
        return SCHEDULER_FEATURES.some(
          ([name, idle]) => name.test(key) && !idle.test(conf.trimmed(key)?.toLowerCase() ?? ''),
        );
      }
      if (!DEFAULTS.has(key) || MODELLED.test(key) || HARMLESS.test(key)) return false;
      return conf.trimmed(key)?.toLowerCase() !== (DEFAULTS.get(key)?.trim().toLowerCase() ?? '');
    })
    .map((key) => conf.setting(key));
}
