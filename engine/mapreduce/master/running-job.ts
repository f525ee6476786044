import { HadoopException } from '../../errors.ts';
import type { MasterContext, MasterSession } from '../../framework/application-master.ts';
import { type Container, type ContainerStatus, ExitStatus } from '../../framework/container-program.ts';
import { type Routine, Signal } from '../../process.ts';
import { formatResource, type Resource } from '../../resource.ts';
import { recordProfile } from '../container-profile.ts';
import type { CounterGroup, Counters } from '../counters.ts';
import type { TaskType } from '../job.ts';
import type { JobControl, JobOutcome } from '../job-status.ts';
import { MAX_RETRIES_PER_JOB } from '../limits.ts';
import { stackTrace } from '../stack-trace.ts';
import { type SubmittedJob, taskAttemptIdOf, taskIdOf } from '../submitted-job.ts';
import { type Log, syslog } from '../syslog.ts';
import type { Task, TaskAttempt } from '../task/task-attempt.ts';
import type { TaskProfile } from '../task/task-profile.ts';
import { TaskRunner, type Umbilical } from '../task/task-runner.ts';
import type { AllocatorSettings } from './allocator-settings.ts';
import { type AllocatorClient, ContainerAllocator } from './container-allocator.ts';
import { JobCounters } from './job-counters.ts';
import { JobProgress } from './job-progress.ts';
import { checkTaskSize } from './oversized-task.ts';

const TYPES = ['map', 'reduce'] as const;
/** Keeps the attempt ids of a second ApplicationMaster apart from the first one's. */
const ATTEMPTS_PER_MASTER = 1000;

/** A job's tasks and their attempts, within one ApplicationMaster. */
export class RunningJob implements AllocatorClient, Umbilical, JobControl {
  readonly mapsEnded = new Signal();
  readonly resources: Readonly<Record<TaskType, Resource>>;
  readonly totalMaps: number;
  private readonly totals: Readonly<Record<TaskType, number>>;
  /** One for each task that has not ended. A report about any other attempt comes late and is ignored. */
  private readonly live = new Set<TaskAttempt>();
  private readonly outputs: unknown[] = [];
  /** The finished maps whose output each node holds. */
  private readonly mapsByNode = new Map<string, Task[]>();
  private readonly allocator: ContainerAllocator;
  private readonly counters: JobCounters;
  private readonly completion: JobProgress;
  private readonly log: Log;
  private retryCount = 0;
  private ending: Omit<JobOutcome, 'counters'> | undefined;

  constructor(
    private readonly submitted: SubmittedJob,
    private readonly profiles: Readonly<Record<TaskType, TaskProfile>>,
    private readonly context: MasterContext,
    private readonly session: MasterSession,
    settings: AllocatorSettings,
  ) {
    this.resources = { map: profiles.map.resource, reduce: profiles.reduce.resource };
    this.totalMaps = submitted.splits.length;
    this.totals = { map: this.totalMaps, reduce: submitted.reduces };
    this.allocator = new ContainerAllocator(context, session, settings, this);
    this.counters = new JobCounters(submitted.job.conf.int('yarn.scheduler.minimum-allocation-mb'));
    this.completion = new JobProgress(this.totals);
    this.log = syslog(context, {
      logger: 'mapreduce.v2.app.job.impl.JobImpl',
      thread: 'AsyncDispatcher event handler',
    });
  }

  *run(): Routine<JobOutcome> {
    const { status } = this.submitted;
    try {
      status.control = this;
      this.start();
      while (!this.ending) yield* this.allocator.heartbeat();
      return { ...this.ending, counters: this.counters.groups() };
    } finally {
      // Also when the ApplicationMaster is killed, since its tasks outlive it by a moment.
      this.live.clear();
      if (status.control === this) status.control = undefined;
      this.allocator.stop();
    }
  }

  counterGroups(): CounterGroup[] {
    return this.counters.groups();
  }

  kill(message: string): void {
    if (!this.ending) this.abort('KILLED', [message, 'Job received Kill while in RUNNING state.']);
  }

  endAttempt(attempt: TaskAttempt, state: 'FAILED' | 'KILLED', message: string): void {
    if (!this.live.has(attempt) || !attempt.launch) return;
    this.session.stopContainer(attempt.launch.container);
    if (state === 'FAILED') this.fatalError(attempt, message);
    else this.retryKilled(attempt, message);
  }

  finishedMaps(): number {
    return this.completion.finishedCount('map');
  }

  overallProgress(): number {
    return this.completion.overall();
  }

  assigned(attempt: TaskAttempt, container: Container): void {
    const { jvm } = this.profiles[attempt.task.type];
    this.counters.placed(attempt, container);
    attempt.launch = { container, timeMs: this.context.clock.nowMs };
    try {
      this.session.startContainer(container, {
        command: jvm.command(attempt.id),
        env: jvm.env,
        services: ['mapreduce_shuffle'],
        run: (context) => new TaskRunner(this.submitted, attempt, jvm, this, context).run(),
      });
      this.counters.launched(attempt);
    } catch (error) {
      if (!(error instanceof HadoopException)) throw error;
      const frame =
        'org.apache.hadoop.mapreduce.v2.app.launcher.ContainerLauncherImpl$Container.launch(ContainerLauncherImpl.java:163)';
      this.allocator.release(attempt, container);
      this.fatalError(attempt, `Container launch failed for ${container.id} : ${stackTrace(error, frame)}`);
    }
  }

  containerEnded(attempt: TaskAttempt, { exitStatus, diagnostics }: ContainerStatus): void {
    // A container that went with its node, or that the scheduler took back, is not the task's fault.
    if (exitStatus === ExitStatus.ABORTED || exitStatus === ExitStatus.PREEMPTED)
      this.retryKilled(attempt, diagnostics);
    else this.fatalError(attempt, diagnostics);
  }

  preempt(attempt: TaskAttempt): void {
    if (this.live.has(attempt) && attempt.launch) this.session.stopContainer(attempt.launch.container);
    this.retryKilled(attempt, 'Reducer preempted to make room for pending map attempts');
  }

  /** A map's output is on its node's disk, so the map runs again if a reducer may still need it. */
  nodeLost(nodeId: string): void {
    if (this.ending || this.completion.isFinished('reduce')) return;
    for (const task of this.mapsByNode.get(nodeId) ?? []) {
      this.log(`TaskAttempt killed because it ran on unusable node ${nodeId}. Task:${task.id}`);
      this.counters.increment('NUM_KILLED_MAPS');
      this.completion.reopen('map');
      this.retry(task, true);
    }
    this.mapsByNode.delete(nodeId);
  }

  mapOutputs(): readonly unknown[] | undefined {
    return this.completion.isFinished('map') ? this.outputs : undefined;
  }

  progress(attempt: TaskAttempt, progress: number, isShuffling: boolean): void {
    if (!this.live.has(attempt)) return;
    this.completion.update(attempt, progress, isShuffling);
    this.publishProgress();
  }

  done(attempt: TaskAttempt, counters: readonly Counters[], mapOutput?: unknown): void {
    if (!this.end(attempt, 'SUCCEEDED', '', counters)) return;
    const { task, launch } = attempt;
    this.log(`Task succeeded with attempt ${attempt.id}`);
    // A map that runs again counts the same things again, and only one run of it counts.
    if (!task.hasSucceeded) for (const part of counters) this.counters.add(part);
    task.hasSucceeded = true;
    this.completion.finish(task.type);
    if (task.type === 'map' && launch) this.keepOutput(task, launch.container.nodeId, mapOutput);
    if (this.live.size === 0) this.ending = { state: 'SUCCEEDED', diagnostics: '' };
    this.allocator.reschedule();
    this.publishProgress();
  }

  fatalError(attempt: TaskAttempt, message: string): void {
    if (!this.end(attempt, 'FAILED', message)) return;
    const { task } = attempt;
    this.log(`Diagnostics report from ${attempt.id}: ${message}`);
    task.failureCount += 1;
    if (task.failureCount < this.profiles[task.type].maxAttempts) {
      this.submitted.status.failedAttempts.push({ attemptId: attempt.id, diagnostics: message });
      this.retry(task, true);
      return;
    }
    this.completion.finish(task.type);
    const counts = `failedMaps:${Number(task.type === 'map')} failedReduces:${Number(task.type === 'reduce')}`;
    this.abort('FAILED', [
      `Task failed ${task.id}`,
      `Job failed as tasks failed. ${counts} killedMaps:0 killedReduces: 0`,
    ]);
  }

  private start(): void {
    const { context, profiles, session, totals } = this;
    const refusals: string[] = [];
    for (const type of TYPES.filter((kind) => totals[kind] > 0)) {
      this.log(`${type}ResourceRequest:${formatResource(profiles[type].resource)}`);
      recordProfile(context.trace, context.container.applicationId, profiles[type]);
      const refusal = checkTaskSize(context, type, profiles[type], session);
      for (let index = 0; index < totals[type]; index += 1) {
        const id = taskIdOf(context.container.applicationId, type, index);
        const host = type === 'map' ? this.submitted.splits[index]?.host : undefined;
        this.allocator.request(
          this.newAttempt({ id, type, index, host, attemptCount: 0, failureCount: 0, hasSucceeded: false }, false),
        );
      }
      if (refusal !== undefined) refusals.push(refusal);
    }
    const [first, ...others] = refusals;
    if (first !== undefined) this.abort('KILLED', [first, 'Job received Kill while in RUNNING state.', ...others]);
    else if (this.live.size === 0) this.ending = { state: 'SUCCEEDED', diagnostics: '' };
    this.publishProgress();
  }

  private newAttempt(task: Task, followsFailure: boolean): TaskAttempt {
    const id = taskAttemptIdOf(task.id, (this.context.attempt - 1) * ATTEMPTS_PER_MASTER + task.attemptCount);
    const attempt = {
      id,
      task,
      followsFailure,
      requestedMs: this.context.clock.nowMs,
      progress: 0,
      isShuffling: false,
    };
    task.attemptCount += 1;
    this.live.add(attempt);
    this.submitted.status.attempts.push(attempt);
    return attempt;
  }

  private retryKilled(attempt: TaskAttempt, reason: string): void {
    if (!this.end(attempt, 'KILLED', reason)) return;
    this.log(`Diagnostics report from ${attempt.id}: ${reason}`);
    this.retry(attempt.task, false);
  }

  private retry(task: Task, followsFailure: boolean): void {
    if (this.ending) return;
    this.allocator.request(this.newAttempt(task, followsFailure));
    this.publishProgress();
    this.retryCount += 1;
    if (this.retryCount <= MAX_RETRIES_PER_JOB) return;
    const what = `a job of more than ${MAX_RETRIES_PER_JOB} retries`;
    const { applicationId } = this.context.container;
    this.context.trace.record({ kind: 'not-modelled', what, applicationId, settings: [] });
    this.abort('FAILED', [`yarnlab does not model ${what}`]);
  }

  private keepOutput(task: Task, nodeId: string, output: unknown): void {
    const maps = this.mapsByNode.get(nodeId) ?? [];
    maps.push(task);
    this.mapsByNode.set(nodeId, maps);
    this.outputs[task.index] = output;
    if (this.completion.isFinished('map')) this.mapsEnded.notify();
  }

  /** Returns false if it had ended before. */
  private end(
    attempt: TaskAttempt,
    state: JobOutcome['state'],
    diagnostics: string = '',
    counters: readonly Counters[] = [],
  ): boolean {
    if (!this.live.delete(attempt)) return false;
    attempt.end = { state, timeMs: this.context.clock.nowMs, diagnostics, counters };
    this.counters.ended(attempt, state, this.context.clock.nowMs);
    this.completion.update(attempt, 0);
    return true;
  }

  private abort(state: 'FAILED' | 'KILLED', diagnostics: readonly string[]): void {
    this.ending = { state, diagnostics: diagnostics.map((line) => `${line}\n`).join('') };
    for (const line of diagnostics) this.log(line);
    for (const attempt of this.live) {
      this.end(attempt, 'KILLED');
      this.completion.finish(attempt.task.type);
      if (attempt.launch) this.session.stopContainer(attempt.launch.container);
    }
    this.allocator.stop();
    this.publishProgress();
  }

  private publishProgress(): void {
    const { status } = this.submitted;
    status.progress = { map: this.completion.of('map'), reduce: this.completion.of('reduce') };
    status.changed.notify();
    this.session.wake();
  }
}
