import type { Cancel } from '../../clock.ts';
import { DYNAMIC, type DynamicSettings, dynamicSettings } from '../conf/executor-plan.ts';
import type { Driver } from './driver.ts';
import type { Executor } from './executor.ts';

const LOOK_EVERY_MS = 100;
const LOGGER = 'ExecutorAllocationManager';

/** Moves the driver's target with its tasks, and sends idle executors away. It looks only when that could matter. */
export class DynamicAllocation {
  readonly settings: DynamicSettings;
  private readonly tracksShuffle: boolean;
  /** The first target stands until a job comes or an executor has been idle for too long. */
  private isStarting = true;
  /** Set while tasks wait. */
  private addAtMs: number | undefined;
  private step = 1;
  private look: { readonly atMs: number; readonly cancel: Cancel } | undefined;

  /** Throws a `HadoopException` for settings that Spark refuses. */
  constructor(private readonly driver: Driver) {
    this.settings = dynamicSettings(driver.conf);
    this.tracksShuffle = driver.conf.boolean(`${DYNAMIC}.shuffleTracking.enabled`);
  }

  /** Tasks or executors have changed. */
  notice(): void {
    const { clock, job } = this.driver;
    if (job?.pendingTasks) this.addAtMs ??= clock.nowMs + this.settings.backlogMs;
    else [this.addAtMs, this.step] = [undefined, 1];
    if (job) this.isStarting = false;
    this.lookAt(clock.nowMs + LOOK_EVERY_MS);
  }

  stop(): void {
    this.look?.cancel();
  }

  private lookAt(atMs: number): void {
    if (atMs >= (this.look?.atMs ?? Number.POSITIVE_INFINITY)) return;
    const { clock } = this.driver;
    this.look?.cancel();
    this.look = { atMs, cancel: clock.after(atMs - clock.nowMs, () => this.decide()) };
  }

  private decide(): void {
    this.look = undefined;
    const { driver, settings } = this;
    const { clock, job } = driver;
    const idle = [...driver.executors.values()].filter((each) => each.isConnected && each.runningTasks === 0);
    const deadlineOf = ({ idleSinceMs }: Executor): number => idleSinceMs + settings.idleMs;
    const overdue = idle.filter(
      (each) => deadlineOf(each) <= clock.nowMs && !(this.tracksShuffle && job?.holdsShuffleOutput(each)),
    );
    if (overdue.length > 0) this.isStarting = false;
    const tasks = job ? job.pendingTasks + job.runningTasks : 0;
    const needed = Math.ceil((tasks * settings.ratio) / driver.slotsEach);
    if (!this.isStarting) this.retarget(needed, tasks);
    this.dismiss(overdue);

    for (const each of idle) if (deadlineOf(each) > clock.nowMs) this.lookAt(deadlineOf(each));
    if (this.addAtMs !== undefined && driver.target < Math.min(needed, settings.most)) this.lookAt(this.addAtMs);
  }

  /** It falls at once to what the tasks need, and rises by 1, 2, 4 and so on while they wait. */
  private retarget(needed: number, tasks: number): void {
    const { driver } = this;
    const { least, most, sustainedBacklogMs } = this.settings;
    const { target, clock } = driver;
    if (needed < target) {
      this.step = 1;
      driver.aimAt(Math.max(needed, least));
    }
    if (needed < target || this.addAtMs === undefined || this.addAtMs > clock.nowMs) return;
    const raised = Math.max(least, Math.min(Math.max(target, driver.executors.size) + this.step, needed, most));
    const added = raised - target;
    this.step = added === this.step ? 2 * added : 1;
    this.addAtMs = clock.nowMs + sustainedBacklogMs;
    if (added === 0) return;
    driver.log.info(
      LOGGER,
      `Requesting ${added} new executor${added === 1 ? '' : 's'} because tasks are backlogged ` +
        `(new desired total will be ${raised} for resource profile id: 0)`,
    );
    driver.record({ event: 'backlog', target: raised, tasks }, `${DYNAMIC}.schedulerBacklogTimeout`);
    driver.aimAt(raised);
  }

  private dismiss(overdue: readonly Executor[]): void {
    const { driver } = this;
    const { least, idleMs } = this.settings;
    const spare = overdue.slice(0, Math.max(0, driver.executors.size - Math.max(least, driver.target)));
    if (spare.length === 0) return;
    driver.log.info(LOGGER, `Executors ${spare.map(({ id }) => id)} removed due to idle timeout.`);
    for (const executor of spare) {
      driver.record({ event: 'idle', executorId: executor.id, idleMs }, `${DYNAMIC}.executorIdleTimeout`);
      driver.dismiss(executor);
    }
  }
}
