import { posix } from 'node:path';
import { NotModelled } from '../../../engine/errors.ts';
import { EXAMPLES_JAR, STREAMING_JAR, TESTS_JAR, WORK_DIR } from '../../layout.ts';
import type { LocalFiles } from '../../port.ts';
import { takeGenericOptions } from './generic-options.ts';
import { hdfsWord, refuseInStaging } from './hdfs-paths.ts';
import type { ClientPlan, PlanContext } from './plan.ts';

/** Their arguments are numbers, flags and paths. */
const EXAMPLES = 'grep pi teragen terasort teravalidate wordcount wordmean wordmedian wordstandarddeviation'.split(' ');
/** These take classes, database drivers or local files. */
const OTHER_EXAMPLES =
  /^(aggregateword(count|hist)|bbp|dbcount|distbbp|join|multifilewc|pentomino|random(text)?writer|secondarysort|sort|sudoku)$/;
/** They are started by their classes, since the driver in 3.5.0's tests jar does not load. */
const TESTS: ReadonlyMap<string, string> = new Map([
  ['sleep', 'mapreduce.SleepJob'],
  ['fail', 'mapreduce.FailJob'],
]);

/** A gigabyte. */
const MAX_TERAGEN_ROWS = 10_000_000;
const MISUSE = 255;

/** `hadoop jar` and `yarn jar`. The jar's name picks one of the installation's own, and its content is never read. */
export async function planJar(context: PlanContext, files: LocalFiles | undefined): Promise<ClientPlan | number> {
  const [jar, name = '', ...words] = context.args;
  if (jar === undefined) return { mainClass: 'util.RunJar', args: [] };
  const path = posix.resolve(files?.cwd ?? WORK_DIR, jar);
  if (files && (await files.kind(path)) !== 'file') {
    context.write('stderr', `JAR does not exist or is not a normal file: ${path}\n`);
    return MISUSE;
  }
  const program = programIn(posix.basename(path), name);
  if (program.lead && !EXAMPLES.includes(name)) return { ...program, args: [] };

  const { properties: definitions, args } = takeGenericOptions({ ...context, args: words });
  if (name === 'teragen' && !(/^\d*$/.test(args[0] ?? '') && Number(args[0] ?? 0) <= MAX_TERAGEN_ROWS)) {
    throw new NotModelled(`a row count for teragen other than 0 to ${MAX_TERAGEN_ROWS} with --hadoop`);
  }
  const output = name === 'grep' ? args[1] : args.at(-1);
  if (output) refuseInStaging(output, context.user);
  // After its two paths, grep takes a pattern, which it keeps in the job's settings.
  const isPattern = (word: string, index: number): boolean => name === 'grep' && index === 2 && !/\$\{|\0/.test(word);
  return {
    ...program,
    definitions,
    args: args.map((word, index) => (isPattern(word, index) ? word : hdfsWord(word, context))),
  };
}

function programIn(jar: string, name: string): Pick<ClientPlan, 'mainClass' | 'lead'> {
  if (jar === posix.basename(STREAMING_JAR)) {
    throw new NotModelled('Streaming with --hadoop, where its commands would run on the host');
  }
  if (jar === posix.basename(TESTS_JAR)) {
    const mainClass = TESTS.get(name);
    if (mainClass) return { mainClass };
  } else if (jar !== posix.basename(EXAMPLES_JAR)) throw new NotModelled(`the code in ${jar}`);
  else if (!OTHER_EXAMPLES.test(name) && !name.includes('\0')) {
    return { mainClass: 'examples.ExampleDriver', lead: name === '' ? [] : [name] };
  }
  throw new NotModelled(`the program "${name}" in ${jar} with --hadoop`);
}
