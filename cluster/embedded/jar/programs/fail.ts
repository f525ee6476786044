import { failJob, writeFailInput } from '../../../../engine/mapreduce/examples/fail.ts';
import type { Routine } from '../../../../engine/process.ts';
import { GENERIC_USAGE } from '../generic-options.ts';
import { exitCodeOf, type ProgramContext } from '../program.ts';

export function* fail({ args, conf, fs, err, run }: ProgramContext): Routine<number> {
  if (args.length === 0) {
    err(`FailJob  (-failMappers|-failReducers)\n${GENERIC_USAGE}`);
    return 2;
  }
  const failsMaps = args.includes('-failMappers');
  if (failsMaps === args.includes('-failReducers')) {
    err('Exactly one of -failMappers or -failReducers must be specified.\n');
    return 3;
  }
  writeFailInput(fs, conf);
  return yield* exitCodeOf(run(failJob(conf, failsMaps ? 'map' : 'reduce')));
}
