import type { Container } from '../../framework/container-program.ts';
import type { Counters } from '../counters.ts';
import type { TaskType } from '../job.ts';

export interface Task {
  readonly id: string;
  readonly type: TaskType;
  readonly index: number;
  /** The host that holds a map's input. */
  readonly host: string | undefined;
  attemptCount: number;
  failureCount: number;
  hasSucceeded: boolean;
}

/** One try at a task, from the ask for its container to its end. */
export interface TaskAttempt {
  readonly id: string;
  readonly task: Task;
  /** An attempt that follows a failed one is served first. */
  readonly followsFailure: boolean;
  readonly requestedMs: number;
  launch?: { readonly container: Container; readonly timeMs: number };
  /** From 0 to 1, without what a reducer has fetched so far. */
  progress: number;
  /** A reducer that waits for maps, and has run long enough to report so. */
  isShuffling: boolean;
  /** When a reducer had fetched and merged its input. */
  shuffledMs?: number;
  end?: AttemptEnd;
}

export interface AttemptEnd {
  readonly state: 'SUCCEEDED' | 'FAILED' | 'KILLED';
  readonly timeMs: number;
  readonly diagnostics: string;
  readonly counters: readonly Counters[];
}
