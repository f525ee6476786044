import type { Configuration } from '../../../engine/conf/configuration.ts';
import type { FileSystem } from '../../../engine/hdfs/file-system.ts';
import type { JobResult } from '../../../engine/mapreduce/client/run-job.ts';
import type { Job } from '../../../engine/mapreduce/job.ts';
import type { Routine } from '../../../engine/process.ts';
import type { CommandContext } from '../command.ts';

/** One run of a program in a jar, after the generic options have been taken from `args` and put into `conf`. */
export interface ProgramContext extends Pick<CommandContext, 'args' | 'out' | 'err' | 'log'> {
  readonly conf: Configuration;
  readonly fs: FileSystem;
  /** Counts the programs that have run on this cluster. */
  readonly processNumber: number;
  nowMs(): number;
  /** Submits the job and prints its progress until it ends. */
  run(job: Job): Routine<JobResult>;
}

/** A main method. Returns the exit code. */
export type Program = (context: ProgramContext) => Routine<number>;

export function* exitCodeOf(run: Routine<JobResult>): Routine<number> {
  return (yield* run).succeeded ? 0 : 1;
}

/** A name for a temporary directory. Java would end it with a random number; ours is the same on every run. */
export function scratchPath({ processNumber }: ProgramContext, prefix: string): string {
  return `${prefix}${1_000_000_000 + ((processNumber * 387_420_489) % 1_000_000_000)}`;
}
