import { wordCountJob } from '../../../../engine/mapreduce/examples/word-count.ts';
import type { Routine } from '../../../../engine/process.ts';
import { exitCodeOf, type ProgramContext } from '../program.ts';

export function* wordCount({ args, conf, err, run }: ProgramContext): Routine<number> {
  const output = args.at(-1);
  if (output === undefined || args.length < 2) {
    err('Usage: wordcount <in> [<in>...] <out>\n');
    return 2;
  }
  return yield* exitCodeOf(run(wordCountJob(conf, args.slice(0, -1), output)));
}
