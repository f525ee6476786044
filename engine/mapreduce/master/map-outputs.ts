import { Signal } from '../../process.ts';
import type { Task, TaskAttempt } from '../task/task-attempt.ts';

/** The finished maps' output, which stays on the disk of the node that each ran on. */
export class MapOutputs {
  /** Fires when `all` becomes defined. */
  readonly completed = new Signal();
  private readonly byNode = new Map<string, TaskAttempt[]>();
  private readonly outputs: unknown[] = [];
  private count = 0;

  constructor(private readonly totalMaps: number) {}

  /** Undefined while any is missing. */
  get all(): readonly unknown[] | undefined {
    return this.count === this.totalMaps ? this.outputs : undefined;
  }

  get nodeIds(): string[] {
    return [...this.byNode.keys()];
  }

  keep({ index, winner, output }: Task): void {
    if (!winner?.launch) return;
    const { nodeId } = winner.launch.container;
    const attempts = this.byNode.get(nodeId) ?? [];
    attempts.push(winner);
    this.byNode.set(nodeId, attempts);
    this.outputs[index] = output;
    this.count += 1;
    if (this.all) this.completed.notify();
  }

  /** Returns the attempts whose output was there. */
  lose(nodeId: string): readonly TaskAttempt[] {
    const attempts = this.byNode.get(nodeId) ?? [];
    this.byNode.delete(nodeId);
    this.count -= attempts.length;
    return attempts;
  }
}
