import { InputError } from '../../grader/errors.ts';
import { Grader } from '../../grader/grader.ts';
import { loadLab } from '../../grader/lab/load.ts';
import { type Trial, verifyLab } from '../../grader/verify.ts';
import { type AdapterOptions, chooseAdapter } from '../adapter-options.ts';
import { progressBar } from '../class/progress-bar.ts';
import { EXIT } from '../exit-status.ts';
import { scoreLine } from '../summary.ts';
import { paint, print, printable, warn } from '../terminal.ts';

const MAX_STUDENTS = 1000;
const MAX_NAMED = 5;

/** One example, over all the students. */
interface Tally {
  /** Its first trial with a surprise, or else its first. */
  shown: Trial;
  readonly wrongFor: string[];
}

export async function verify(labName: string, options: AdapterOptions & { students?: string } = {}): Promise<number> {
  const { students = '1' } = options;
  if (!/^[1-9]\d*$/.test(students) || Number(students) > MAX_STUDENTS)
    throw new InputError(`--students takes a number from 1 to ${MAX_STUDENTS}, not "${students}"`);
  const grader = new Grader({ adapter: await chooseAdapter(options) });
  const bar = progressBar('Students');
  try {
    const lab = await loadLab(labName);
    const count = lab.draw ? Number(students) : 1;
    const tallies = new Map<string, Tally>();
    let isAtFault = false;
    for await (const trial of verifyLab(grader, lab, count)) {
      const tally = tallies.get(trial.name) ?? { shown: trial, wrongFor: [] };
      tallies.set(trial.name, tally);
      if (trial.surprises.length > 0 && tally.wrongFor.push(trial.result.student) === 1) tally.shown = trial;
      isAtFault ||= trial.result.score === null;
      // On real Hadoop each takes minutes.
      if (options.hadoop !== undefined) warn(`graded ${trial.name}`);
      else if (count > 1 && trial.name === 'solution') bar.advance(count);
    }
    bar.stop();

    const width = Math.max(...[...tallies.keys()].map((name) => name.length));
    const wrong = [...tallies.values()].filter(({ wrongFor }) => wrongFor.length > 0).length;
    const verdict =
      wrong === 0
        ? `all ${tallies.size} examples are graded as the lab says${count > 1 ? `, for each of ${count} students` : ''}`
        : `${wrong} of ${tallies.size} examples are not graded as the lab says`;
    print([
      ...[...tallies.values()].flatMap((tally) => linesOf(tally, width, lab.draw !== undefined)),
      '',
      paint('bold', `${printable(lab.name)}: ${verdict}.`),
    ]);
    if (isAtFault) return EXIT.fault;
    return wrong === 0 ? EXIT.ok : EXIT.failed;
  } finally {
    bar.stop();
    await grader.close();
  }
}

function linesOf({ shown: { name, result, surprises }, wrongFor }: Tally, width: number, isDrawn: boolean): string[] {
  const lost = result.checks.filter(({ outcome }) => outcome === 'failed' || outcome === 'blocked').map(({ id }) => id);
  const loses =
    lost.length === 0 ? '' : `; loses ${lost.length === result.checks.length ? 'every check' : lost.join(', ')}`;
  const mark = surprises.length === 0 ? paint('green', 'ok   ') : paint('red', 'WRONG');
  const more = wrongFor.length > MAX_NAMED ? ` and ${wrongFor.length - MAX_NAMED} more` : '';
  const whose = isDrawn && wrongFor.length > 0 ? [`for ${wrongFor.slice(0, MAX_NAMED).join(', ')}${more}`] : [];
  return [
    `${mark}  ${printable(name).padEnd(width)}  ${scoreLine(result)}${loses}`,
    ...[...whose, ...surprises].map((each) => `         ${printable(each)}`),
  ];
}
