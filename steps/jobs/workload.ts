import { DEFAULT_USER } from '../../cluster/layout.ts';
import type { Cluster } from '../../cluster/port.ts';
import { outputOf } from './commands.ts';
import { type JobTable, jobCommand } from './job-table.ts';
import { NamedJob } from './named-job.ts';

/** Shorter than any JVM's life, so that no container is missed. */
const LOOK_EVERY_MS = 1000;

/** The jobs that one scenario has submitted to its own cluster. */
export class Workload {
  private readonly jobs = new Map<string, NamedJob>();
  private isOpenToAll = false;

  constructor(readonly cluster: Cluster) {}

  async submit(user: string, name: string, table: JobTable): Promise<NamedJob> {
    if (user !== DEFAULT_USER && !this.isOpenToAll) {
      // On a fresh cluster only its owner can reach the folder in which jobs are staged.
      await outputOf(this.cluster, DEFAULT_USER, ['hdfs', 'dfs', '-chmod', '-R', '777', '/tmp']);
      this.isOpenToAll = true;
    }
    return this.start(user, name, jobCommand(name, table));
  }

  /** Names the application that a Hadoop command submits. */
  async start(user: string, name: string, argv: readonly string[]): Promise<NamedJob> {
    if (this.jobs.has(name)) throw new Error(`an earlier step has already submitted "${name}"`);
    const job = await NamedJob.submit(this.cluster, name, user, argv);
    this.jobs.set(name, job);
    return job;
  }

  job(name: string): NamedJob {
    const job = this.jobs.get(name);
    if (job === undefined) throw new Error(`no earlier step submits "${name}"`);
    return job;
  }

  /** Lets time pass, with an eye on every job, until `isDecided` holds, the time is up, or nothing more can happen. */
  async watch(isDecided: () => boolean, withinMs: number): Promise<void> {
    const deadlineMs = this.cluster.nowMs() + withinMs;
    for (let isStalled = false; ; ) {
      for (const job of this.jobs.values()) await job.look();
      const leftMs = deadlineMs - this.cluster.nowMs();
      if (isDecided() || isStalled || leftMs <= 0) return;
      isStalled = (await this.cluster.until(() => false, Math.min(LOOK_EVERY_MS, leftMs))) === 'stalled';
    }
  }

  /** Puts the jobs' names in place of their ids, which mean nothing to someone who never saw this cluster. */
  named(text: string): string {
    return [...this.jobs.values()].reduce((each, { id, name }) => (id ? each.replaceAll(id, name) : each), text);
  }
}
