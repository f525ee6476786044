import type { Configuration } from '../conf/configuration.ts';
import type { Setting } from '../conf/setting.ts';
import { HadoopException } from '../errors.ts';
import type { Resource } from '../resource.ts';

export interface AllocationLimits {
  readonly minimum: Resource;
  readonly maximum: Resource;
  /** The settings of the maximum: memory, then cores. */
  readonly settings: readonly Setting[];
}

/** The smallest and largest container that any scheduler hands out. */
export function readAllocationLimits(conf: Configuration): AllocationLimits {
  const memory = readRange(conf, 'mb', 'memory');
  const cores = readRange(conf, 'vcores', 'vcores');
  return {
    minimum: { memoryMb: memory.least, vcores: cores.least },
    maximum: { memoryMb: memory.most, vcores: cores.most },
    settings: [memory.setting, cores.setting],
  };
}

function readRange(conf: Configuration, unit: string, name: string): { least: number; most: number; setting: Setting } {
  const leastKey = `yarn.scheduler.minimum-allocation-${unit}`;
  const mostKey = `yarn.scheduler.maximum-allocation-${unit}`;
  const [least, most] = [conf.int(leastKey), conf.int(mostKey)];
  if (least > 0 && least <= most) return { least, most, setting: conf.setting(mostKey) };
  throw new HadoopException(
    'org.apache.hadoop.yarn.exceptions.YarnRuntimeException',
    `Invalid resource scheduler ${name} allocation configuration, ${leastKey}=${least}, ${mostKey}=${most}, ` +
      'min and max should be greater than 0, max should be no smaller than min.',
    { settings: [conf.setting(leastKey), conf.setting(mostKey)] },
  );
}
