import type { Ask } from '../../framework/application-master.ts';
import type { Resource } from '../../resource.ts';
import type { TaskType } from '../job.ts';
import type { TaskAttempt } from '../task/task-attempt.ts';

/** The attempts that wait for a container at one priority, oldest first. */
export class AskQueue {
  /** Those with no data to be near are kept under `undefined`. */
  private readonly byHost = new Map<string | undefined, TaskAttempt[]>();
  private count = 0;
  private sentCount = 0;
  private changed = false;

  constructor(
    readonly priority: number,
    readonly type: TaskType,
    private readonly resource: Resource,
  ) {}

  get size(): number {
    return this.count;
  }

  get oldestRequestMs(): number {
    return Math.min(...[...this.byHost.values()].map(([first]) => first?.requestedMs ?? Number.POSITIVE_INFINITY));
  }

  add(attempt: TaskAttempt, host?: string): void {
    const attempts = this.byHost.get(host) ?? [];
    attempts.push(attempt);
    this.byHost.set(host, attempts);
    this.count += 1;
    this.changed = true;
  }

  /** One whose data is on this host if there is one, and else the first that waits. */
  take(host?: string): TaskAttempt | undefined {
    const key = host !== undefined && this.byHost.has(host) ? host : this.byHost.keys().next().value;
    const attempts = this.byHost.get(key);
    if (!attempts) return undefined;
    if (attempts.length === 1) this.byHost.delete(key);
    this.count -= 1;
    this.changed = true;
    return attempts.shift();
  }

  clear(): void {
    this.byHost.clear();
    this.changed ||= this.count > 0;
    this.count = 0;
  }

  isUpToDate(limit: number): boolean {
    return !this.changed && this.sentCount === Math.min(this.count, limit);
  }

  /**
   * The ask for at most `limit` containers. It overwrites the scheduler's own count, which may already have gone down
   * for containers that are not yet collected: that is how a job comes to get more than it needs.
   */
  send(limit: number): Ask {
    const { priority, resource, type: role } = this;
    this.sentCount = Math.min(this.count, limit);
    this.changed = false;
    const hosts = [...this.byHost.keys()].filter((host) => host !== undefined);
    return { priority, resource, role, count: this.sentCount, hosts };
  }
}
