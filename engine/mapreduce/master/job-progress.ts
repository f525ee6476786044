import type { TaskType } from '../job.ts';
import type { Task, TaskAttempt } from '../task/task-attempt.ts';

/** Running sums, so that reading the progress costs the same for any number of tasks. */
export class JobProgress {
  private readonly sums = { map: 0, reduce: 0 };
  private readonly finished = { map: 0, reduce: 0 };
  private shufflingReduces = 0;

  constructor(private readonly totals: Readonly<Record<TaskType, number>>) {}

  finishedCount(type: TaskType): number {
    return this.finished[type];
  }

  isFinished(type: TaskType): boolean {
    return this.finished[type] === this.totals[type];
  }

  update(attempt: TaskAttempt, progress: number, isShuffling: boolean = false): void {
    const { task } = attempt;
    this.add(task, attempt, -1);
    attempt.progress = progress;
    attempt.isShuffling = isShuffling;
    this.add(task, attempt, 1);
  }

  /** A task that failed or was killed counts in full too, which is why a failed job ends at 100%. */
  finish(type: TaskType): void {
    this.finished[type] += 1;
  }

  reopen(type: TaskType): void {
    this.finished[type] -= 1;
  }

  of(type: TaskType): number {
    if (this.totals[type] === 0) return 0;
    // Fetching the maps' output is the first third of a reducer.
    const fetched = type === 'reduce' && this.shufflingReduces > 0 ? this.finished.map / this.totals.map / 3 : 0;
    return (this.finished[type] + Math.max(0, this.sums[type]) + this.shufflingReduces * fetched) / this.totals[type];
  }

  /** As the ResourceManager shows it: 5% each for setting up and committing, and the rest for the tasks. */
  overall(): number {
    const kinds = Number(this.totals.map > 0) + Number(this.totals.reduce > 0);
    return 0.05 + (0.9 * (this.of('map') + this.of('reduce'))) / Math.max(1, kinds);
  }

  /** A task is as far as its furthest attempt. */
  private add({ type, live }: Task, attempt: TaskAttempt, sign: 1 | -1): void {
    let { progress, isShuffling } = attempt;
    for (const other of live) {
      progress = Math.max(progress, other.progress);
      isShuffling ||= other.isShuffling;
    }
    this.sums[type] += sign * progress;
    if (isShuffling && progress === 0) this.shufflingReduces += sign;
  }
}
