import type { Container } from '../framework/container-program.ts';
import { Signal } from '../process.ts';
import type { CounterGroup } from './counters.ts';
import type { TaskAttempt } from './task/task-attempt.ts';

export interface JobOutcome {
  readonly state: 'SUCCEEDED' | 'FAILED' | 'KILLED';
  readonly diagnostics: string;
  /** Absent if the job never got as far as having tasks. */
  readonly counters?: readonly CounterGroup[];
}

interface FailedAttempt {
  readonly attemptId: string;
  readonly diagnostics: string;
}

/** What a client can ask of a running job. */
export interface JobControl {
  counterGroups(): CounterGroup[];
  kill(message: string): void;
  /** Only `FAILED` counts toward the task's limit of attempts. */
  endAttempt(attempt: TaskAttempt, state: 'FAILED' | 'KILLED', message: string): void;
}

/** What a job's ApplicationMasters tell its client. Whoever writes a field notifies `changed`. */
export class JobStatus {
  readonly changed = new Signal();
  /** From 0 to 1. */
  progress: { readonly map: number; readonly reduce: number } = { map: 0, reduce: 0 };
  /** Those that were tried again. A task's last attempt shows only in the job's outcome. */
  readonly failedAttempts: FailedAttempt[] = [];
  outcome: JobOutcome | undefined;
  isUber = false;
  /** Every ApplicationMaster that has started, oldest first. */
  readonly masters: { readonly container: Container; readonly startMs: number }[] = [];
  /** Those that the latest ApplicationMaster knows of, oldest first. */
  attempts: TaskAttempt[] = [];
  /** Set while an ApplicationMaster runs the tasks. */
  control: JobControl | undefined;
}
