import type { Setting } from '../../conf/setting.ts';
import { illegalArgument, NotModelled } from '../../errors.ts';
import { fitsIn, formatResource, type Resource } from '../../resource.ts';
import type { AllocationLimits } from '../allocation-limits.ts';
import type { QueueSettings } from './queue-settings.ts';

export interface MaximumAllocation {
  readonly resource: Resource;
  /** The setting behind the memory, then the one behind the cores. */
  readonly settings: readonly Setting[];
}

/** The largest container in a queue. It is inherited, and may be above the parent's but not above the cluster's. */
export function readMaximumAllocation(
  settings: QueueSettings,
  parent: MaximumAllocation | undefined,
  cluster: AllocationLimits,
): MaximumAllocation {
  const inherited = parent ?? { resource: cluster.maximum, settings: cluster.settings };
  const own = readCombined(settings.own('maximum-allocation')) ?? readSeparate(settings, inherited);
  if (fitsIn(own.resource, cluster.maximum)) return own;
  throw illegalArgument(
    `Queue maximum allocation cannot be larger than the cluster setting for queue ${settings.path} ` +
      `max allocation per queue: ${formatResource(own.resource)} cluster setting: ${formatResource(cluster.maximum)}`,
    own.settings,
  );
}

function readSeparate(settings: QueueSettings, inherited: MaximumAllocation): MaximumAllocation {
  const names = ['maximum-allocation-mb', 'maximum-allocation-vcores'];
  const [memoryMb, vcores] = names
    .map((name) => settings.int(name, -1))
    .map((each) => (each === -1 ? undefined : each));
  return {
    resource: { memoryMb: memoryMb ?? inherited.resource.memoryMb, vcores: vcores ?? inherited.resource.vcores },
    settings: inherited.settings.map((setting, index) =>
      [memoryMb, vcores][index] === undefined ? setting : settings.own(names[index] ?? ''),
    ),
  };
}

function readCombined(setting: Setting): MaximumAllocation | undefined {
  if (!setting.value) return undefined;
  const amount = (name: string): number =>
    Number(new RegExp(`(?:^|,)\\s*${name}=(\\d+)\\s*(?:,|$)`).exec(setting.value ?? '')?.[1]);
  const resource = { memoryMb: amount('memory-mb'), vcores: amount('vcores') };
  if (Number.isNaN(resource.memoryMb + resource.vcores)) {
    throw new NotModelled(`${setting.key} in a form other than memory-mb=N,vcores=N`);
  }
  return { resource, settings: [setting, setting] };
}
