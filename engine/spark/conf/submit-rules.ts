import { NotModelled } from '../../errors.ts';
import { readJavaOptions } from '../../mapreduce/jvm/java-options.ts';
import type { DeployMode } from '../application.ts';
import { type SparkConf, sparkException } from './spark-conf.ts';
import { bytesIn } from './units.ts';

// What `spark-submit` checks before it starts a program, in its order.

const POSITIVE: Readonly<Record<string, string>> = {
  'spark.driver.memory': 'Driver memory',
  'spark.executor.memory': 'Executor memory',
  'spark.driver.cores': 'Driver cores',
  'spark.executor.cores': 'Executor cores',
  'spark.cores.max': 'Total executor cores',
  'spark.executor.instances': 'Number of executors',
};

const MAX_EXECUTORS = 10_000;
const EXECUTOR_COUNTS = [
  'spark.executor.instances',
  'spark.dynamicAllocation.minExecutors',
  'spark.dynamicAllocation.initialExecutors',
];

/** In client mode the driver's memory goes to `-Xmx` as it was typed. This is what Java says if it will not start so. */
export function javaRefusal(conf: SparkConf): string | undefined {
  if (conf.get('spark.submit.deployMode') === 'cluster') return undefined;
  const memory = conf.get('spark.driver.memory') || '1g';
  // A space does not end the option, since Spark passes it as one word.
  const { refusal, heapMb = 0 } = readJavaOptions(`-Xmx${memory.replaceAll(' ', '\0')}`);
  const tooSmall = heapMb < 2 ? 'Error occurred during initialization of VM\nToo small maximum heap\n' : undefined;
  return refusal?.replaceAll('\0', ' ') ?? tooSmall;
}

export function checkAmounts(conf: SparkConf): void {
  const isDynamic = conf.get('spark.dynamicAllocation.enabled')?.toLowerCase() === 'true';
  for (const [key, subject] of Object.entries(POSITIVE)) {
    const text = conf.get(key);
    if (text === undefined || (isDynamic && key === 'spark.executor.instances')) continue;
    const amount = key.endsWith('.memory')
      ? bytesIn(text, 1)
      : /^\+?\d+$/.test(text) && Number(text) < 2 ** 31 && Number(text);
    if (!amount) throw sparkException(`${subject} must be a positive number`, conf.setting(key));
  }
  if (EXECUTOR_COUNTS.some((key) => Number(conf.get(key)) > MAX_EXECUTORS))
    throw new NotModelled(`more than ${MAX_EXECUTORS} executors`);
}

export interface Destination {
  /** `yarn`, or one that starts with `local`. */
  readonly master: string;
  readonly mode: DeployMode;
}

export function destinationOf(conf: SparkConf): Destination {
  const [master = 'local[*]', mode] = [conf.get('spark.master'), conf.get('spark.submit.deployMode')];
  const settings = [conf.setting('spark.submit.deployMode'), conf.setting('spark.master')];
  if (/^(spark|k8s)/.test(master)) throw new NotModelled(`the Spark master ${master}`);
  if (master !== 'yarn' && !master.startsWith('local'))
    throw sparkException('Master must either be yarn or start with spark, k8s, or local', conf.setting('spark.master'));
  if (mode !== 'client' && mode !== 'cluster')
    throw sparkException('Deploy mode must be either client or cluster', ...settings);
  if (master !== 'yarn' && mode === 'cluster')
    throw sparkException('Cluster deploy mode is not compatible with master "local"', ...settings);
  return { master, mode };
}
