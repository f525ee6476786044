import type { Cancel } from '../../clock.ts';
import type { Configuration } from '../../conf/configuration.ts';
import type { ContainerContext } from '../../framework/container-program.ts';
import { TASK_TYPES, type TaskType } from '../job.ts';
import { syslog } from '../syslog.ts';
import type { Task, TaskAttempt } from '../task/task-attempt.ts';

/** The job, as its speculator sees it. */
export interface SpeculatorClient {
  readonly totals: Readonly<Record<TaskType, number>>;
  finishedCount(type: TaskType): number;
  /** Undefined while any attempt of that kind still waits for a container. */
  runningAttempts(type: TaskType): TaskAttempt[] | undefined;
  speculate(task: Task): void;
}

const KEY = 'mapreduce.job.speculative';
/** So many of a kind must have finished before any is judged. */
const FINISHED_SHARE = 0.05;
/** An attempt that has been silent for longer is taken to have made no progress since. */
const SILENCE_MS = 9000;
const LEAST_PROGRESS = 0.0001;

/**
 * Hadoop's DefaultSpeculator: starts a second attempt at the task that a fresh start would speed up the most. It looks
 * only while there is an attempt that it could act on, so that a stalled job leaves the cluster idle.
 */
export class Speculator {
  private readonly finished = { map: { count: 0, totalMs: 0 }, reduce: { count: 0, totalMs: 0 } };
  private readonly types: readonly TaskType[];
  private readonly retryMs: { readonly afterNone: number; readonly afterSome: number };
  private readonly caps: { readonly least: number; readonly ofTotal: number; readonly ofRunning: number };
  private cancelLook: Cancel | undefined;
  private nextLookMs = 0;

  constructor(
    private readonly context: ContainerContext,
    private readonly conf: Configuration,
    private readonly job: SpeculatorClient,
  ) {
    this.types = TASK_TYPES.filter((type) => conf.boolean(`mapreduce.${type}.speculative`));
    this.retryMs = {
      afterNone: Math.max(100, conf.long(`${KEY}.retry-after-no-speculate`)),
      afterSome: conf.long(`${KEY}.retry-after-speculate`),
    };
    this.caps = {
      least: conf.int(`${KEY}.minimum-allowed-tasks`),
      ofTotal: conf.float(`${KEY}.speculative-cap-total-tasks`),
      ofRunning: conf.float(`${KEY}.speculative-cap-running-tasks`),
    };
  }

  /** For a task's first success. */
  succeeded({ task, launch }: TaskAttempt): void {
    const { nowMs } = this.context.clock;
    this.finished[task.type].count += 1;
    this.finished[task.type].totalMs += nowMs - (launch?.timeMs ?? nowMs);
  }

  /** An attempt has started or ended. */
  wake(): void {
    if (this.cancelLook || this.types.every((type) => this.candidates(type).length === 0)) return;
    const { clock } = this.context;
    this.cancelLook = clock.after(Math.max(this.retryMs.afterNone, this.nextLookMs - clock.nowMs), () => {
      if (this.types.filter((type) => this.look(type)).length > 0)
        this.nextLookMs = clock.nowMs + this.retryMs.afterSome;
      this.cancelLook = undefined;
      this.wake();
    });
  }

  stop(): void {
    this.cancelLook?.();
  }

  /** The attempts that run alone, if one more may be doubled now. */
  private candidates(type: TaskType): TaskAttempt[] {
    const { job, caps } = this;
    if (job.finishedCount(type) < Math.max(1, FINISHED_SHARE * job.totals[type])) return [];
    const running = job.runningAttempts(type) ?? [];
    const alone = running.filter(({ task }) => task.live.size === 1);
    const doubled = (running.length - alone.length) / 2;
    const allowed = Math.max(caps.least, caps.ofTotal * job.totals[type], caps.ofRunning * (alone.length + doubled));
    return doubled < Math.trunc(allowed) ? alone : [];
  }

  private look(type: TaskType): boolean {
    const { clock, trace, container } = this.context;
    const { count, totalMs } = this.finished[type];
    const meanMs = count > 0 ? totalMs / count : 0;
    let [slowest, latestEndMs]: [TaskAttempt | undefined, number] = [undefined, clock.nowMs + meanMs];
    for (const attempt of this.candidates(type)) {
      const endMs = estimatedEndMs(attempt, clock.nowMs);
      if (endMs > latestEndMs) [slowest, latestEndMs] = [attempt, endMs];
    }
    if (!slowest?.launch) return false;
    const { id: attemptId, task, launch, progress } = slowest;
    const source = {
      logger: 'mapreduce.v2.app.speculate.DefaultSpeculator',
      thread: 'DefaultSpeculator background processing',
    };
    syslog(this.context, source)(`DefaultSpeculator.addSpeculativeAttempt -- we are speculating ${task.id}`);
    const figures = { host: launch.container.host, elapsedMs: clock.nowMs - launch.timeMs, progress, meanMs };
    const settings = [this.conf.setting(`mapreduce.${type}.speculative`)];
    trace.record({
      kind: 'speculated',
      applicationId: container.applicationId,
      attemptId,
      role: type,
      ...figures,
      settings,
    });
    this.job.speculate(task);
    return true;
  }
}

/** As if it went on at the pace that it had kept up to its last report. */
function estimatedEndMs({ launch, progress, reportedMs }: TaskAttempt, nowMs: number): number {
  const startMs = launch?.timeMs ?? nowMs;
  const heardMs = reportedMs ?? startMs;
  const elapsedMs = (nowMs - heardMs > SILENCE_MS ? nowMs : heardMs) - startMs;
  return startMs + elapsedMs / Math.max(LEAST_PROGRESS, progress);
}
