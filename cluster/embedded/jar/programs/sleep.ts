import { parseJavaInt, parseJavaLong } from '../../../../engine/conf/java-numbers.ts';
import { HadoopException } from '../../../../engine/errors.ts';
import { sleepJob } from '../../../../engine/mapreduce/examples/sleep.ts';
import type { Routine } from '../../../../engine/process.ts';
import { GENERIC_USAGE } from '../generic-options.ts';
import { exitCodeOf, type ProgramContext } from '../program.ts';

const NAME = 'Sleep job';
const USAGE =
  'SleepJob [-m numMapper] [-r numReducer] [-mt mapSleepTime (msec)] [-rt reduceSleepTime (msec)] ' +
  '[-recordt recordSleepTime (msec)] [-name]';
const NUMBERS = [
  { option: '-m', field: 'maps', label: 'numMapper', parse: parseJavaInt },
  { option: '-r', field: 'reduces', label: 'numReducer', parse: parseJavaInt },
  { option: '-mt', field: 'mapMs', label: 'mapSleepTime', parse: parseJavaLong },
  { option: '-rt', field: 'reduceMs', label: 'reduceSleepTime', parse: parseJavaLong },
  { option: '-recordt', field: 'recordMs', label: 'recordSleepTime', parse: parseJavaLong },
] as const;

/** It passes over any word that it does not know, so a `-D` after its own options sets nothing. */
export function* sleep({ args, conf, err, run }: ProgramContext): Routine<number> {
  const refuse = (problem: string): number => {
    err(`ERROR: ${problem}\n${USAGE}\n${GENERIC_USAGE}`);
    return 2;
  };
  if (args.length === 0) return refuse('number of arguments must be > 0');
  const given = { name: NAME, maps: 1, reduces: 1, mapMs: 100, reduceMs: 100, recordMs: 100 };
  for (let at = 0; at < args.length; at += 1) {
    const number = NUMBERS.find(({ option }) => option === args[at]);
    if (!number && args[at] !== '-name') continue;
    at += 1;
    const value = args[at];
    if (value === undefined) {
      const message = `Index ${at} out of bounds for length ${at}`;
      throw new HadoopException('java.lang.ArrayIndexOutOfBoundsException', message);
    }
    if (number) {
      given[number.field] = number.parse(value);
      if (given[number.field] < 0) return refuse(`${given[number.field]}: ${number.label} must be >= 0`);
    } else given.name = value === NAME ? NAME : `${NAME} - ${value}`;
  }
  return yield* exitCodeOf(run(sleepJob(conf, given)));
}
