import type { ChildProcess } from 'node:child_process';
import { NotModelled } from '../../../engine/errors.ts';
import type { CommandHandle, HadoopCommand } from '../../port.ts';

const KEPT_CHARACTERS = 200_000;
/** How clients first name an application, whether or not it is then taken. */
const SUBMISSION =
  /(?:Submitting tokens for job: job|(?:^Submitting|Client: Submitting application|Submitted application|Failed to submit) application)_(\d+_\d+)/gm;

/** One Hadoop command on a real cluster: a client's JVM, or work on the daemons. */
export class RealCommand implements CommandHandle {
  exitCode: number | undefined;
  notModelled: string | undefined;
  readonly applicationIds: string[] = [];
  /** The start of what it wrote to standard error. */
  stderr = '';
  /** When it ended by itself. */
  endedMs: number | undefined;
  /** A failure of the adapter's own, which the cluster passes on. */
  fault: unknown;
  jvm: ChildProcess | undefined;

  constructor(readonly request: HadoopCommand) {}

  /** Resolves when the work has ended, in whatever way. */
  async run(work: () => Promise<number>): Promise<void> {
    let exitCode = 1;
    try {
      exitCode = await work();
    } catch (error) {
      if (error instanceof NotModelled) {
        this.notModelled = error.message;
        this.write('stderr', `yarnlab does not model ${error.message}.\n`);
      } else if (this.exitCode === undefined) this.fault = error;
    }
    if (this.exitCode !== undefined) return;
    this.exitCode = exitCode;
    this.endedMs = Date.now();
  }

  interrupt(exitCode: number): void {
    this.exitCode ??= exitCode;
    this.jvm?.kill('SIGKILL');
  }

  write(stream: 'stdout' | 'stderr', data: string | Uint8Array): void {
    if (this.exitCode !== undefined) return;
    if (stream === 'stderr' && this.stderr.length < KEPT_CHARACTERS) {
      const text = typeof data === 'string' ? data : Buffer.from(data).toString();
      this.stderr += text;
      for (const [, id] of text.matchAll(SUBMISSION)) {
        if (!this.applicationIds.includes(`application_${id}`)) this.applicationIds.push(`application_${id}`);
      }
    }
    this.request.onOutput?.(stream, data);
  }
}
