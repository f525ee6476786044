import { LOG_LEVELS } from '../log.ts';
import { namedError, type SparkConf, sparkException } from './spark-conf.ts';
import { bytesIn, MIB } from './units.ts';

/** Spark keeps 300 MB of each heap for itself, and wants half as much again. */
const SMALLEST_HEAP_BYTES = 450 * MIB;

/** What a SparkContext checks before it turns to the cluster. Throws the first refusal. */
export function checkContextSettings(conf: SparkConf): void {
  const options = conf.setting('spark.executor.extraJavaOptions');
  if (options.value?.includes('-Xmx')) {
    const message = `Invalid Spark config: ${options.key} is not allowed to specify max heap memory settings (was '${options.value}'). Use spark.executor.memory instead.`;
    throw sparkException(`[INVALID_SPARK_CONFIG.INVALID_EXECUTOR_MEMORY_OPTIONS] ${message} SQLSTATE: 42616`, options);
  }
  const levels = `Invalid value for 'spark.log.level'. Valid values are ${LOG_LEVELS.join(',')}`;
  conf.require('spark.log.level', LOG_LEVELS.includes(logLevelOf(conf)), levels);
  checkHeap(conf, 'driver', 'System', conf.megabytes('spark.driver.memory') * MIB);
  // Here a bare number is bytes, though YARN's client would have taken it for MB.
  checkHeap(conf, 'executor', 'Executor', bytesIn(conf.get('spark.executor.memory') ?? '', 1) ?? 0);
}

export function logLevelOf(conf: SparkConf): string {
  return conf.get('spark.log.level')?.toUpperCase() ?? 'INFO';
}

function checkHeap(conf: SparkConf, process: 'driver' | 'executor', subject: string, bytes: number): void {
  if (bytes >= SMALLEST_HEAP_BYTES) return;
  const key = `spark.${process}.memory`;
  throw namedError(
    `INVALID_${process.toUpperCase()}_MEMORY`,
    `${subject} memory ${bytes} must be at least ${SMALLEST_HEAP_BYTES}.\nPlease increase ` +
      `${process === 'driver' ? 'heap size' : 'executor memory'} using the --${process}-memory option or "${key}" in Spark configuration.`,
    'F0000',
    conf.setting(key),
  );
}
