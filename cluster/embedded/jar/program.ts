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
  nowMs(): number;
  /** Submits the job and prints its progress until it ends. */
  run(job: Job): Routine<JobResult>;
}

/** A main method. Returns the exit code. */
export type Program = (context: ProgramContext) => Routine<number>;

export function* exitCodeOf(run: Routine<JobResult>): Routine<number> {
  return (yield* run).succeeded ? 0 : 1;
}

/** Makes a directory whose name ends in what looks like Java's random number, and is the same on every run. */
export function makeScratchDirectory({ fs, nowMs }: ProgramContext, prefix: string): string {
  for (let number = 1_000_000_000 + (((nowMs() % 1_000_003) * 7919) % 1_000_000_000); ; number += 1) {
    if (fs.status(`${prefix}${number}`)) continue;
    fs.mkdirs(`${prefix}${number}`);
    return `${prefix}${number}`;
  }
}
