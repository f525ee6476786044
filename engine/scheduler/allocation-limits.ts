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

/** Why a scheduler refuses a range, as the end of its message. `values` quotes the two settings. */
type RangeRule = (least: number, most: number, values: string) => string | undefined;

function refuseEmptyRange(least: number, most: number, values: string): string | undefined {
  if (least > 0 && least <= most) return undefined;
  return `, ${values}, min and max should be greater than 0, max should be no smaller than min.`;
}

/** The smallest and largest container that any scheduler hands out. */
export function readAllocationLimits(conf: Configuration, rule: RangeRule = refuseEmptyRange): AllocationLimits {
  const memory = readRange(conf, 'mb', 'memory', rule);
  const cores = readRange(conf, 'vcores', 'vcores', rule);
  return {
    minimum: { memoryMb: memory.least, vcores: cores.least },
    maximum: { memoryMb: memory.most, vcores: cores.most },
    settings: [memory.setting, cores.setting],
  };
}

function readRange(
  conf: Configuration,
  unit: string,
  name: string,
  rule: RangeRule,
): { least: number; most: number; setting: Setting } {
  const leastKey = `yarn.scheduler.minimum-allocation-${unit}`;
  const mostKey = `yarn.scheduler.maximum-allocation-${unit}`;
  const [least, most] = [conf.int(leastKey), conf.int(mostKey)];
  const problem = rule(least, most, `${leastKey}=${least}, ${mostKey}=${most}`);
  if (!problem) return { least, most, setting: conf.setting(mostKey) };
  throw new HadoopException(
    'org.apache.hadoop.yarn.exceptions.YarnRuntimeException',
    `Invalid resource scheduler ${name} allocation configuration${problem}`,
    { settings: [conf.setting(leastKey), conf.setting(mostKey)] },
  );
}
