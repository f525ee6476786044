import { AsyncLocalStorage } from 'node:async_hooks';
import type { JournalEntry, ProblemEntry } from '../../journal.ts';
import type { Cluster } from '../../port.ts';
import { Budget, type Counted, STOPPED } from '../limits.ts';
import { ForeignIds } from '../replay/foreign-ids.ts';
import { JobFiles } from '../replay/job-files.ts';
import { type Place, Sites } from '../syntax/sites.ts';
import { ConfSync } from './conf-sync.ts';
import { Disk } from './disk.ts';
import { Scheduler } from './scheduler.ts';
import { discard, openTerminal, type Streams } from './streams.ts';
import { Task } from './task.ts';

/** How far a script has got. `steps` is the same on every run of the same script. */
export interface Progress {
  readonly steps: number;
  readonly line: number;
}

export interface MachineOptions {
  /** Booted by the caller, who also stops it. */
  readonly cluster: Cluster;
  /** `replay` makes the allowances for a script that was written down from a terminal: see docs/sandbox.md. */
  readonly mode: 'exact' | 'replay';
  onOutput?(stream: 'stdout' | 'stderr', text: string): void;
  /** Called before each command. */
  onProgress?(progress: Progress): void;
  /** Stops with a `limit` entry in place of the command that an earlier run reported with this count. */
  readonly stopAt?: { readonly steps: number };
}

const FIRST_PID = 10_000;
const NULL_DEVICE = { write: discard, read: () => new Uint8Array() };

/** What the shells and programs of one session share: the disk, the clock, the journal and the limits. */
export class Machine {
  readonly cluster: Cluster;
  readonly isReplay: boolean;
  readonly disk: Disk;
  readonly scheduler: Scheduler;
  readonly terminal: Streams;
  readonly conf: ConfSync;
  readonly foreignIds: ForeignIds;
  readonly sites = new Sites();
  readonly journal: JournalEntry[] = [];
  /** Runs code outside just-bash's guarded context, in which timers, `process.env` and imports are blocked. */
  readonly outside = AsyncLocalStorage.snapshot();
  /** An error of ours or the cluster's. just-bash would turn it into exit status 1, so it is kept here. */
  fault: { readonly error: unknown } | undefined;
  private budgets = { foreground: new Budget(), background: new Budget() };
  private steps = 0;

  constructor(private readonly options: MachineOptions) {
    const { cluster } = options;
    this.cluster = cluster;
    this.isReplay = options.mode === 'replay';
    this.scheduler = new Scheduler(cluster, () => this.conf.writeIfChanged());
    const jobFiles = this.isReplay ? new JobFiles(this.scheduler, cluster) : undefined;
    this.disk = new Disk({
      nowMs: () => cluster.nowMs(),
      deviceAt: (path) => (path === '/dev/null' ? NULL_DEVICE : this.scheduler.running?.deviceAt?.(path)),
      beforeRead: (path) => jobFiles?.waitForWriter(path),
      onChange: (path) => jobFiles?.noteWrite(path),
      onFull: (limit) => this.stop(limit),
    });
    this.conf = new ConfSync(this.disk, cluster);
    this.foreignIds = new ForeignIds(cluster);
    this.terminal = openTerminal(
      (stream, text) => this.outside(() => options.onOutput?.(stream, text)),
      (limit) => this.stop(limit),
    );
  }

  /** The task whose turn it is. Between turns, when only the cluster runs, the foreground answers for it. */
  get task(): Task {
    return this.scheduler.running ?? (this.scheduler.tasks[0] as Task);
  }

  get budget(): Budget {
    return this.task.isBackground ? this.budgets.background : this.budgets.foreground;
  }

  renewBudgets(): void {
    this.budgets = { foreground: new Budget(), background: new Budget() };
  }

  spawn(place: Place, isBackground: boolean, body: () => Promise<number>): Task {
    const task = new Task(FIRST_PID + this.scheduler.tasks.length, isBackground, this.cluster.nowMs(), place);
    this.scheduler.spawn(task, () => this.guarded(body, STOPPED));
    return task;
  }

  /** Runs our own code on just-bash's behalf. If it throws, every task ends and the session rejects. */
  guarded<T>(work: () => T | Promise<T>, otherwise: T): Promise<T> {
    return this.outside(async () => {
      try {
        return await work();
      } catch (error) {
        this.fault ??= { error };
        for (const task of this.scheduler.tasks) task.abandon(STOPPED);
        return otherwise;
      }
    });
  }

  /** Counts the command that the running task is about to run, and says whether it may. */
  step(place: Place): boolean {
    if (this.task.killedWith !== undefined) return false;
    this.task.place = place;
    this.steps += 1;
    if (this.steps === this.options.stopAt?.steps) this.stop('a command that needs too much time or memory', true);
    else this.options.onProgress?.({ steps: this.steps, line: place.where.line });
    return this.spend('commands');
  }

  spend(what: Counted): boolean {
    const limit = this.budget.spend(what);
    if (limit) this.stop(limit);
    return this.task.killedWith === undefined;
  }

  /** A limit ends the script. One that a background job has met ends only the jobs. */
  stop(limit: string, endsAll: boolean = !this.task.isBackground): void {
    if (this.task.isAbandoned) return;
    const tasks = this.scheduler.tasks.filter((task) => endsAll || task.isBackground);
    for (const task of tasks) task.abandon(STOPPED);
    const { file, line } = this.task.place.where;
    this.note('limit', limit);
    this.options.onOutput?.('stderr', `yarnlab: ${file}: line ${line}: stopped at a limit of the sandbox: ${limit}\n`);
  }

  note(problem: ProblemEntry['problem'], message: string, { where, text }: Place = this.task.place): void {
    this.journal.push({ kind: 'problem', problem, message, where, text, startMs: this.cluster.nowMs() });
  }
}
