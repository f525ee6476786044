import { HadoopException, NotModelled } from '../../errors.ts';
import type { ContainerContext } from '../../framework/container-program.ts';
import { type Routine, type Signal, sleep, waitUntil } from '../../process.ts';
import { DURATION_MS, PROGRESS_REPORT_MS, TASK_HEAP_IN_USE_MB, taskFootprint } from '../cost-model.ts';
import type { Counters } from '../counters.ts';
import type { Work } from '../job.ts';
import type { Jvm } from '../jvm/jvm.ts';
import { OutputCommitter } from '../output-committer.ts';
import { stackTrace } from '../stack-trace.ts';
import type { SubmittedJob } from '../submitted-job.ts';
import { syslog } from '../syslog.ts';
import type { TaskAttempt } from './task-attempt.ts';
import { mapCounters, reduceCounters } from './task-counters.ts';

/** A task's line to its ApplicationMaster. */
export interface Umbilical {
  /** Fires when `mapOutputs` becomes defined. */
  readonly mapsEnded: Signal;
  mapOutputs(): readonly unknown[] | undefined;
  progress(attempt: TaskAttempt, progress: number, isShuffling: boolean): void;
  done(attempt: TaskAttempt, counters: readonly Counters[], mapOutput?: unknown): void;
  fatalError(attempt: TaskAttempt, message: string): void;
}

const SORT_MB = 'mapreduce.task.io.sort.mb';
const MAX_SORT_MB = 2047;
/** A map's last third is its sort. A reducer's first two thirds are its shuffle and its merge. */
const TWO_THIRDS = 0.667;

/** The program in a task's container: Hadoop's YarnChild. */
export class TaskRunner {
  constructor(
    private readonly submitted: SubmittedJob,
    private readonly attempt: TaskAttempt,
    private readonly jvm: Jvm,
    private readonly umbilical: Umbilical,
    private readonly context: ContainerContext,
  ) {}

  *run(): Routine<number> {
    const { attempt, context, jvm } = this;
    if (!(yield* jvm.start(context))) return 1;
    const { physicalMb, virtualMb } = taskFootprint(jvm.heapMb, 0);
    context.useMemory(physicalMb, virtualMb);
    yield* sleep(DURATION_MS.taskStart);
    try {
      yield* attempt.task.type === 'map' ? this.map() : this.reduce();
      syslog(context, { logger: 'mapred.Task' })(`Task '${attempt.id}' done.`);
    } catch (error) {
      this.reportFailure(error);
    }
    yield* sleep(DURATION_MS.taskExit);
    return 0;
  }

  private *map(): Routine<void> {
    const { attempt, context, submitted } = this;
    const { job, reduces } = submitted;
    const split = submitted.splits[attempt.task.index];
    if (!split) throw new Error(`${attempt.id} has no split`);
    syslog(context, { logger: 'mapred.MapTask' })(`Processing split: ${split.name}`);
    const footprint = taskFootprint(this.jvm.heapMb, reduces > 0 ? this.allocateSortBuffer() : 0);
    context.useMemory(footprint.physicalMb, footprint.virtualMb);

    const work = job.map(split, { conf: job.conf, fs: context.fileSystem(job.conf), reduces });
    yield* this.perform(work, 0, reduces > 0 ? TWO_THIRDS : 1, submitted.splits.length);
    this.umbilical.done(attempt, mapCounters(split, work, reduces, footprint), work.output);
  }

  private *reduce(): Routine<void> {
    const { attempt, context, umbilical } = this;
    const { job, reduces, splits } = this.submitted;
    const source = { logger: 'mapreduce.task.reduce.MergeManagerImpl', file: 'syslog.shuffle' };
    const log = syslog(context, source);
    log(`MergerManager: memoryLimit=${Math.round(this.jvm.heapMb * 2 ** 20 * 0.7)}`);

    const mapsHaveEnded = (): boolean => umbilical.mapOutputs() !== undefined;
    if (!(yield* waitUntil(umbilical.mapsEnded, mapsHaveEnded, PROGRESS_REPORT_MS))) {
      umbilical.progress(attempt, 0, true);
    }
    yield* waitUntil(umbilical.mapsEnded, mapsHaveEnded);
    const mapOutputs = umbilical.mapOutputs() ?? [];
    yield* sleep(DURATION_MS.shuffle);
    attempt.shuffledMs = context.clock.nowMs;
    log(`finalMerge called with ${splits.length} in-memory map-outputs and 0 on-disk map-outputs`);

    const fs = context.fileSystem(job.conf);
    const work = job.reduce(attempt.task.index, mapOutputs, { conf: job.conf, fs, reduces });
    yield* this.perform(work, TWO_THIRDS, 1, reduces);
    umbilical.done(attempt, reduceCounters(work, splits.length, taskFootprint(this.jvm.heapMb, 0)));
  }

  /** Returns its size. */
  private allocateSortBuffer(): number {
    const { conf } = this.submitted.job;
    const sortMb = conf.int(SORT_MB);
    const settings = [conf.setting(SORT_MB)];
    if (sortMb < 0 || sortMb > MAX_SORT_MB) {
      const cause = new HadoopException('java.io.IOException', `Invalid "${SORT_MB}": ${sortMb}`, { settings });
      const message = `Initialization of all the collectors failed. Error in last collector was:${cause}`;
      throw new HadoopException('java.io.IOException', message, { cause });
    }
    if (sortMb + TASK_HEAP_IN_USE_MB > this.jvm.heapMb) {
      throw new HadoopException('java.lang.OutOfMemoryError', 'Java heap space', { settings });
    }
    syslog(this.context, { logger: 'mapred.MapTask' })(`${SORT_MB}: ${sortMb}`);
    return sortMb;
  }

  /** Lets the work's time pass while progress goes `from` one figure `to` another, then commits its file. */
  private *perform(work: Work, from: number, to: number, taskCount: number): Routine<void> {
    const { attempt, context } = this;
    // A client prints whole percents of all tasks together, so more reports than that would only cost events.
    const steps = Math.max(1, Math.min(Math.ceil(work.durationMs / PROGRESS_REPORT_MS), Math.floor(100 / taskCount)));
    const startMs = context.clock.nowMs;
    for (let step = 1; step <= steps; step += 1) {
      yield* sleep(startMs + (work.durationMs * step) / steps - context.clock.nowMs);
      if (step < steps) this.umbilical.progress(attempt, from + ((to - from) * step) / steps, false);
    }
    if (!work.part) return;
    const { conf, outputDirectory } = this.submitted.job;
    const committer = new OutputCommitter(context.fileSystem(conf), outputDirectory);
    committer.commitTask(attempt.task.type, attempt.task.index, work.part);
  }

  private reportFailure(error: unknown): void {
    const { attempt, context } = this;
    const { applicationId, id: containerId } = context.container;
    if (error instanceof NotModelled) {
      context.trace.record({ kind: 'not-modelled', what: error.message, applicationId, settings: [] });
      this.umbilical.fatalError(attempt, `yarnlab does not model ${error.message}`);
      return;
    }
    if (!(error instanceof HadoopException)) throw error;
    const isError = error.javaClass.endsWith('Error');
    const trace = stackTrace(error, 'org.apache.hadoop.mapred.YarnChild.main(YarnChild.java:172)');
    const log = syslog(context, { logger: 'mapred.YarnChild', level: isError ? 'ERROR' : 'WARN' });
    log(`${isError ? 'Error' : 'Exception'} running child : ${trace}`);
    const { type: role } = attempt.task;
    const { settings } = error;
    context.trace.record({ kind: 'container-failed', applicationId, containerId, role, message: `${error}`, settings });
    this.umbilical.fatalError(attempt, `Error: ${isError ? error.message : trace}`);
  }
}
