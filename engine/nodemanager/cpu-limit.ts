import type { Configuration } from '../conf/configuration.ts';
import type { Setting } from '../conf/setting.ts';
import { illegalArgument } from '../errors.ts';

export const CPU_PERCENT = 'yarn.nodemanager.resource.percentage-physical-cpu-limit';
export const CPU_STRICT = 'yarn.nodemanager.linux-container-executor.cgroups.strict-resource-usage';
export const CPU_ENABLED = 'yarn.nodemanager.resource.cpu.enabled';
export const RESOURCES_HANDLER = 'yarn.nodemanager.linux-container-executor.resources-handler.class';

/** What cgroups leave to a node's containers. The machine has one processor for each vcore that its NodeManager offers. */
export interface CpuLimit {
  /** Of the machine's processors, for all containers together. From 0 to 1. */
  readonly share: number;
  /** A container gets no more than its vcores' part of that, even while the rest is idle. */
  readonly isStrict: boolean;
  readonly settings: readonly Setting[];
}

/** For the Linux executor. Undefined unless one of the two switches turns cgroups on for processors. */
export function readCpuLimit(conf: Configuration): CpuLimit | undefined {
  const hasHandler = conf.trimmed(RESOURCES_HANDLER)?.endsWith('.nodemanager.util.CgroupsLCEResourcesHandler');
  if (!hasHandler && !conf.boolean(CPU_ENABLED, false)) return undefined;
  const settings = [conf.setting(CPU_PERCENT), conf.setting(CPU_STRICT)];
  const percent = Math.min(100, conf.int(CPU_PERCENT));
  if (percent <= 0) {
    throw illegalArgument(`Illegal value for ${CPU_PERCENT}. Value cannot be less than or equal to 0.`, settings);
  }
  return { share: percent / 100, isStrict: conf.boolean(CPU_STRICT), settings };
}

/**
 * How many processors a container gets, up to the one that a task can use. Containers that want them share what the
 * node has in proportion to their vcores.
 */
export function processorsFor(
  { share, isStrict }: CpuLimit,
  vcores: { readonly own: number; readonly busy: number; readonly node: number },
): number {
  const rivals = isStrict ? Math.max(vcores.node, vcores.busy) : vcores.busy;
  return Math.min(1, (share * vcores.node * vcores.own) / Math.max(rivals, vcores.own));
}
