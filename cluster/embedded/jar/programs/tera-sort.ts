import { HadoopException, NotModelled } from '../../../../engine/errors.ts';
import {
  sampleKeys,
  type TeraSortRun,
  teraSortJob,
  writeBoundaries,
} from '../../../../engine/mapreduce/examples/tera-sort.ts';
import { fileInput } from '../../../../engine/mapreduce/file-input.ts';
import type { Routine } from '../../../../engine/process.ts';
import { exitCodeOf, type ProgramContext } from '../program.ts';

const LOGGER = 'terasort.TeraSort';

export function* teraSort(context: ProgramContext): Routine<number> {
  const { args, conf, err, log } = context;
  if (args.length !== 2) {
    err('Usage: terasort [-Dproperty=value] <in> <out>\n');
    return 2;
  }
  if (conf.boolean('mapreduce.terasort.simplepartitioner')) throw new NotModelled("terasort's simple partitioner");
  log('INFO', LOGGER, 'starting');
  let run: TeraSortRun;
  try {
    run = planPartitions(context);
  } catch (error) {
    if (!(error instanceof HadoopException)) throw error;
    log('ERROR', LOGGER, error.message);
    return 255;
  }
  const exitCode = yield* exitCodeOf(context.run(teraSortJob(conf, run)));
  log('INFO', LOGGER, 'done');
  return exitCode;
}

function planPartitions({ args: [input = '', output = ''], conf, fs, out, log }: ProgramContext): TeraSortRun {
  const reduces = conf.int('mapreduce.job.reduces');
  if (reduces < 1) throw new NotModelled('terasort with no reducer');
  const { splits, fileCount } = fileInput(fs, conf, [input]);
  log('INFO', 'input.FileInputFormat', `Total input files to process : ${fileCount}`);
  const { splitCount, keys } = sampleKeys(fs, conf, splits);
  out(`Sampling ${splitCount} splits of ${splits.length}\nMaking ${reduces} from ${keys.length} sampled records\n`);
  return { splits, boundaries: writeBoundaries(fs, keys, reduces, output), output };
}
