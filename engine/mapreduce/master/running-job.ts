import { HadoopException } from '../../errors.ts';
import type { MasterContext, MasterSession } from '../../framework/application-master.ts';
import { type Container, type ContainerStatus, ExitStatus } from '../../framework/container-program.ts';
import type { Routine } from '../../process.ts';
import { formatResource, type Resource } from '../../resource.ts';
import type { Level } from '../../scheduler/places.ts';
import { recordProfile } from '../container-profile.ts';
import type { CounterGroup, Counters } from '../counters.ts';
import { TASK_TYPES, type TaskType } from '../job.ts';
import type { JobControl, JobOutcome } from '../job-status.ts';
import { MAX_RETRIES_PER_JOB } from '../limits.ts';
import { stackTrace } from '../stack-trace.ts';
import { type SubmittedJob, taskIdOf } from '../submitted-job.ts';
import { type Log, syslog } from '../syslog.ts';
import { type AttemptEnd, newTask, type Task, type TaskAttempt } from '../task/task-attempt.ts';
import type { TaskProfile } from '../task/task-profile.ts';
import { TaskRunner, type Umbilical } from '../task/task-runner.ts';
import type { Allocator, AllocatorClient } from './allocator.ts';
import type { AllocatorSettings } from './allocator-settings.ts';
import { Blacklist } from './blacklist.ts';
import { ContainerAllocator } from './container-allocator.ts';
import { JobCounters } from './job-counters.ts';
import { JobProgress } from './job-progress.ts';
import { LiveAttempts } from './live-attempts.ts';
import { MapOutputs } from './map-outputs.ts';
import { checkTaskSize } from './oversized-task.ts';
import { Speculator, type SpeculatorClient } from './speculator.ts';
import { decideUber, UberAllocator } from './uber.ts';

/** A job's tasks and their attempts, within one ApplicationMaster. */
export class RunningJob implements AllocatorClient, SpeculatorClient, Umbilical, JobControl {
  readonly resources: Readonly<Record<TaskType, Resource>>;
  readonly totalMaps: number;
  readonly totals: Readonly<Record<TaskType, number>>;
  readonly mapOutputs: MapOutputs;
  private readonly live: LiveAttempts;
  private readonly isUber: boolean;
  private readonly allocator: Allocator;
  private readonly speculator: Speculator | undefined;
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
    const { conf } = submitted.job;
    this.resources = { map: profiles.map.resource, reduce: profiles.reduce.resource };
    this.totalMaps = submitted.splits.length;
    this.totals = { map: this.totalMaps, reduce: submitted.reduces };
    this.mapOutputs = new MapOutputs(this.totalMaps);
    this.isUber = decideUber(submitted, context);
    submitted.status.isUber = this.isUber;
    this.allocator = this.isUber
      ? new UberAllocator(context, session, this)
      : new ContainerAllocator(context, session, settings, new Blacklist(context, conf), this);
    this.speculator = this.isUber ? undefined : new Speculator(context, conf, this);
    this.live = new LiveAttempts(submitted, context);
    this.counters = new JobCounters(conf.int('yarn.scheduler.minimum-allocation-mb'), this.isUber);
    this.completion = new JobProgress(this.totals);
    this.log = syslog(context, {
      logger: 'mapreduce.v2.app.job.impl.JobImpl',
      thread: 'AsyncDispatcher event handler',
    });
  }

  /** `recovered` are the tasks that an earlier ApplicationMaster has finished. */
  *run(recovered: ReadonlyMap<string, Task>): Routine<JobOutcome> {
    const { status } = this.submitted;
    try {
      status.control = this;
      this.start(recovered);
      while (!this.ending) yield* this.allocator.heartbeat();
      this.recordLocality();
      return { ...this.ending, counters: this.counters.groups() };
    } finally {
      // Also when the ApplicationMaster is killed, since its tasks outlive it by a moment.
      this.live.abandon();
      if (status.control === this) status.control = undefined;
      this.allocator.stop();
      this.speculator?.stop();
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
    this.allocator.cancel(attempt);
    if (state === 'FAILED') this.fatalError(attempt, message);
    else this.retryKilled(attempt, message);
  }

  finishedCount(type: TaskType): number {
    return this.completion.finishedCount(type);
  }

  overallProgress(): number {
    return this.completion.overall();
  }

  runningAttempts(type: TaskType): TaskAttempt[] | undefined {
    return this.live.running(type);
  }

  speculate(task: Task): void {
    this.retry(task);
  }

  assigned(attempt: TaskAttempt, container: Container, level: Level): boolean {
    const { jvm } = this.profiles[attempt.task.type];
    this.live.place(attempt, container);
    this.counters.placed(attempt, level);
    try {
      this.session.startContainer(container, {
        command: jvm.command(attempt.id),
        env: jvm.env,
        services: ['mapreduce_shuffle'],
        run: (context) => new TaskRunner(this.submitted, attempt, jvm, this, context).run(),
      });
      this.counters.launched(attempt);
      this.speculator?.wake();
      return true;
    } catch (error) {
      if (!(error instanceof HadoopException)) throw error;
      const frame =
        'org.apache.hadoop.mapreduce.v2.app.launcher.ContainerLauncherImpl$Container.launch(ContainerLauncherImpl.java:163)';
      this.fatalError(attempt, `Container launch failed for ${container.id} : ${stackTrace(error, frame)}`);
      return false;
    }
  }

  *runHere(attempt: TaskAttempt): Routine<void> {
    const { context, submitted } = this;
    this.live.place(attempt, context.container);
    this.counters.placed(attempt, 'any');
    this.counters.launched(attempt);
    yield* new TaskRunner(submitted, attempt, submitted.masterJvm, this, context).runInMaster();
  }

  containerEnded(attempt: TaskAttempt, { exitStatus, diagnostics }: ContainerStatus): void {
    // A container that went with its node, or that the scheduler took back, is not the task's fault.
    if (exitStatus === ExitStatus.ABORTED || exitStatus === ExitStatus.PREEMPTED)
      this.retryKilled(attempt, diagnostics);
    else this.fatalError(attempt, diagnostics);
  }

  preempt(attempt: TaskAttempt): void {
    this.endAttempt(attempt, 'KILLED', 'Reducer preempted to make room for pending map attempts');
  }

  nodeLost(nodeId: string): void {
    const reason = 'TaskAttempt killed because it ran on unusable node';
    for (const attempt of this.live.all.filter(({ launch }) => launch?.container.nodeId === nodeId))
      this.retryKilled(attempt, `${reason}${nodeId}`, attempt.task.type === 'map');
    this.loseOutputs(nodeId, 'KILLED', `${reason} ${nodeId}`);
  }

  cannotFetch(reducer: TaskAttempt, nodeId: string): void {
    if (!this.live.has(reducer)) return;
    const reporter = `Last failure reported by ${reducer.id} from host ${reducer.launch?.container.host}`;
    this.loseOutputs(nodeId, 'FAILED', `Too many fetch failures. Failing the attempt. ${reporter}`);
  }

  progress(attempt: TaskAttempt, progress: number, isShuffling: boolean): void {
    if (!this.live.has(attempt)) return;
    attempt.reportedMs = this.context.clock.nowMs;
    this.completion.update(attempt, progress, isShuffling);
    this.publishProgress();
  }

  fellSilent(attempt: TaskAttempt): void {
    this.live.timeOut(attempt, (message) => this.endAttempt(attempt, 'FAILED', message));
  }

  canCommit(attempt: TaskAttempt): boolean {
    return this.live.has(attempt);
  }

  done(attempt: TaskAttempt, counters: readonly Counters[], mapOutput?: unknown): void {
    if (!this.end(attempt, 'SUCCEEDED', '', counters)) return;
    const { task } = attempt;
    this.log(`Task succeeded with attempt ${attempt.id}`);
    // A map that runs again counts the same things again, and only one run of it counts.
    if (!task.hasSucceeded) {
      for (const part of counters) this.counters.add(part);
      this.speculator?.succeeded(attempt);
    }
    Object.assign(task, { hasSucceeded: true, winner: attempt, output: mapOutput });
    for (const other of task.live) {
      this.allocator.cancel(other);
      this.end(other, 'KILLED', `Speculation: ${attempt.id} succeeded first!`);
    }
    this.finish(task);
    if (this.live.size === 0) this.ending = { state: 'SUCCEEDED', diagnostics: '' };
    this.allocator.reschedule();
    this.speculator?.wake();
    this.publishProgress();
  }

  fatalError(attempt: TaskAttempt, message: string): void {
    if (this.end(attempt, 'FAILED', message)) this.countFailure(attempt, message);
  }

  giveUp(what: string): void {
    if (this.live.size === 0) return;
    const { applicationId } = this.context.container;
    this.context.trace.record({ kind: 'not-modelled', what, applicationId, settings: [] });
    this.abort('FAILED', [`yarnlab does not model ${what}`]);
  }

  private start(recovered: ReadonlyMap<string, Task>): void {
    const { context, profiles, session, submitted, totals } = this;
    const { applicationId } = context.container;
    const refusals: string[] = [];
    for (const attempt of submitted.status.attempts) this.counters.recovered(attempt);
    for (const type of TASK_TYPES.filter((kind) => totals[kind] > 0)) {
      if (!this.isUber) {
        this.log(`${type}ResourceRequest:${formatResource(profiles[type].resource)}`);
        recordProfile(context.trace, applicationId, profiles[type]);
        const refusal = checkTaskSize(context, type, profiles[type], session);
        if (refusal !== undefined) refusals.push(refusal);
      }
      for (let index = 0; index < totals[type]; index += 1) {
        const id = taskIdOf(applicationId, type, index);
        const task = recovered.get(id);
        if (task) this.takeOver(task);
        else
          this.allocator.request(
            this.live.open(newTask(id, type, index, type === 'map' ? submitted.splits[index] : undefined), false),
          );
      }
    }
    const [first, ...others] = refusals;
    if (first !== undefined) this.abort('KILLED', [first, 'Job received Kill while in RUNNING state.', ...others]);
    else if (this.live.size === 0) this.ending = { state: 'SUCCEEDED', diagnostics: '' };
    this.publishProgress();
  }

  private takeOver(task: Task): void {
    this.log(`Recovering task ${task.id} from prior app attempt, status was SUCCEEDED`);
    task.attemptCount = 0;
    for (const part of task.winner?.end?.counters ?? []) this.counters.add(part);
    this.finish(task);
  }

  private finish(task: Task): void {
    this.completion.finish(task.type);
    if (task.type === 'map') this.mapOutputs.keep(task);
  }

  private countFailure(attempt: TaskAttempt, message: string): void {
    const { task, launch } = attempt;
    this.log(`Diagnostics report from ${attempt.id}: ${message}`);
    if (launch) this.allocator.failedOn(launch.container.host);
    task.failureCount += 1;
    if (task.failureCount < (this.isUber ? 1 : this.profiles[task.type].maxAttempts)) {
      this.submitted.status.failedAttempts.push({ attemptId: attempt.id, diagnostics: message });
      // A speculative attempt that already runs takes its place.
      if (![...task.live].some((other) => other.launch)) this.retry(task);
      this.speculator?.wake();
      return;
    }
    this.context.trace.record({
      ...{ kind: 'task-given-up', applicationId: this.context.container.applicationId },
      ...{ taskId: task.id, role: task.type, failures: task.failureCount },
      settings: this.isUber ? [] : [this.profiles[task.type].attemptsSetting],
    });
    const counts = `failedMaps:${Number(task.type === 'map')} failedReduces:${Number(task.type === 'reduce')}`;
    if (task.live.size === 0) this.completion.finish(task.type);
    this.abort('FAILED', [
      `Task failed ${task.id}`,
      `Job failed as tasks failed. ${counts} killedMaps:0 killedReduces: 0`,
    ]);
  }

  private retryKilled(attempt: TaskAttempt, reason: string, isUrgent: boolean = false): void {
    if (!this.end(attempt, 'KILLED', reason)) return;
    this.log(`Diagnostics report from ${attempt.id}: ${reason}`);
    this.retry(attempt.task, isUrgent);
  }

  private retry(task: Task, isUrgent: boolean = false): void {
    if (this.ending) return;
    this.allocator.request(this.live.open(task, isUrgent || task.failureCount > 0));
    this.publishProgress();
    this.retryCount += 1;
    if (this.retryCount > MAX_RETRIES_PER_JOB) this.giveUp(`a job of more than ${MAX_RETRIES_PER_JOB} retries`);
  }

  /** The maps that finished on the node run again, if a reducer may still need their output. */
  private loseOutputs(nodeId: string, state: 'FAILED' | 'KILLED', diagnostics: string): void {
    if (this.completion.isFinished('reduce')) return;
    const attempts = this.mapOutputs.lose(nodeId);
    for (const attempt of attempts) {
      if (this.ending) return;
      attempt.task.winner = undefined;
      attempt.end &&= { ...attempt.end, state, diagnostics };
      this.counters.unsuccessful(attempt, state);
      this.completion.reopen('map');
      if (state === 'FAILED') this.countFailure(attempt, diagnostics);
      else {
        this.log(`${diagnostics}. AttemptId:${attempt.id}`);
        this.retry(attempt.task, true);
      }
    }
    const container = attempts[0]?.launch?.container;
    if (!container) return;
    const { applicationId, host } = container;
    const loss = { host, maps: attempts.length, isReported: state === 'KILLED' };
    this.context.trace.record({ kind: 'map-output-lost', applicationId, ...loss, settings: [] });
  }

  /** Returns false if it had ended before. */
  private end(
    attempt: TaskAttempt,
    state: AttemptEnd['state'],
    diagnostics: string = '',
    counters: readonly Counters[] = [],
  ): boolean {
    const end = { state, timeMs: this.context.clock.nowMs, diagnostics, counters };
    if (!this.live.close(attempt, end)) return false;
    this.counters.ended(attempt, end);
    this.completion.update(attempt, 0);
    return true;
  }

  private abort(state: 'FAILED' | 'KILLED', diagnostics: readonly string[]): void {
    this.ending = { state, diagnostics: diagnostics.map((line) => `${line}\n`).join('') };
    for (const line of diagnostics) this.log(line);
    this.allocator.stop();
    for (const attempt of this.live.all) {
      this.end(attempt, 'KILLED');
      if (attempt.task.live.size === 0) this.completion.finish(attempt.task.type);
      if (attempt.launch) this.allocator.cancel(attempt);
    }
    this.publishProgress();
  }

  private publishProgress(): void {
    const { status } = this.submitted;
    status.progress = { map: this.completion.of('map'), reduce: this.completion.of('reduce') };
    status.changed.notify();
    this.session.wake();
  }

  private recordLocality(): void {
    if (this.isUber || !this.submitted.splits.some(({ replicas }) => replicas?.length)) return;
    const { applicationId } = this.context.container;
    this.context.trace.record({ kind: 'maps-placed', applicationId, ...this.counters.mapsByLevel, settings: [] });
  }
}
