import type { FileSystem } from '../../hdfs/file-system.ts';
import { type Routine, waitUntil } from '../../process.ts';
import { DYNAMIC, type ExecutorPlan, executorPlan } from '../conf/executor-plan.ts';
import type { Driver } from '../driver/driver.ts';
import { openEventLog } from '../driver/event-log.ts';

// The steps by which a SparkContext starts on YARN. The two deploy modes take them at different moments.

export function adoptPlan(driver: Driver): ExecutorPlan {
  const plan = executorPlan(driver.conf);
  driver.slotsEach = plan.slotsEach;
  driver.target = plan.executors;
  if (plan.isDynamic) driver.log.info('Utils', `Using initial executors = ${plan.executors}`);
  return plan;
}

/** These come once the application has its id, so in client mode they can fail with the application already running. */
export function prepareContext(
  driver: Driver,
  { executors, slotsEach, isDynamic }: ExecutorPlan,
  fs: FileSystem,
): void {
  const { conf } = driver;
  openEventLog(driver, fs);
  const range = isDynamic ? driver.allocateDynamically() : undefined;
  const counts = isDynamic
    ? ['minExecutors', 'maxExecutors', 'initialExecutors'].map((name) => `${DYNAMIC}.${name}`)
    : [];
  const keys = [...counts, 'spark.executor.instances', `${DYNAMIC}.enabled`, 'spark.executor.cores', 'spark.task.cpus'];
  driver.record({ event: 'planned', executors, slotsEach, range }, ...keys.filter((key) => conf.has(key)));
}

/** The program goes on once most of its first executors have come, or when it has waited long enough. */
export function* awaitExecutors(driver: Driver, { executors }: ExecutorPlan, sinceMs: number): Routine<void> {
  const { conf, clock } = driver;
  const enough = executors * Math.min(1, conf.double('spark.scheduler.minRegisteredResourcesRatio', 0.8));
  const leftMs = sinceMs + conf.durationMs('spark.scheduler.maxRegisteredResourcesWaitingTime', 1) - clock.nowMs;
  const isReady = (): boolean => driver.executors.size >= enough || driver.shutdown !== undefined;
  if (leftMs > 0) yield* waitUntil(driver.changed, isReady, leftMs);
  if (driver.shutdown) throw driver.shutdown;
  driver.log.info('YarnSchedulerBackend', 'SchedulerBackend is ready for scheduling');
}
