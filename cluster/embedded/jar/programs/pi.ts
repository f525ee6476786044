import { formatJavaDouble, parseJavaInt, parseJavaLong } from '../../../../engine/conf/java-numbers.ts';
import { piJob, readPiEstimate, writePiInput } from '../../../../engine/mapreduce/examples/pi.ts';
import { checkTaskCount } from '../../../../engine/mapreduce/limits.ts';
import type { Routine } from '../../../../engine/process.ts';
import { GENERIC_USAGE } from '../generic-options.ts';
import { type ProgramContext, scratchPath } from '../program.ts';

export function* pi(context: ProgramContext): Routine<number> {
  const { args, conf, fs, out, err, nowMs } = context;
  if (args.length !== 2) {
    err(`Usage: org.apache.hadoop.examples.QuasiMonteCarlo <nMaps> <nSamples>\n${GENERIC_USAGE}`);
    return 2;
  }
  const maps = parseJavaInt(args[0] ?? '');
  const samplesPerMap = parseJavaLong(args[1] ?? '');
  checkTaskCount(maps);
  out(`Number of Maps  = ${maps}\nSamples per Map = ${samplesPerMap}\n`);
  const run = { maps, samplesPerMap, directory: scratchPath(context, `QuasiMonteCarlo_${nowMs()}_`) };
  fs.mkdirs(`${run.directory}/in`);
  try {
    for (let map = 0; map < maps; map += 1) {
      writePiInput(fs, run, map);
      out(`Wrote input for Map #${map}\n`);
    }
    out('Starting Job\n');
    const startMs = nowMs();
    const { id, succeeded } = yield* context.run(piJob(conf, run));
    // A job that fails, like a client that is killed, leaves its directory behind.
    if (!succeeded) {
      out(`Job ${id} failed!\n`);
      return 1;
    }
    out(`Job Finished in ${formatJavaDouble((nowMs() - startMs) / 1000)} seconds\n`);
    out(`Estimated value of Pi is ${readPiEstimate(fs, run)}\n`);
  } catch (error) {
    fs.delete(run.directory);
    throw error;
  }
  fs.delete(run.directory);
  return 0;
}
