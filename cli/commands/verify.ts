import { Grader } from '../../grader/grader.ts';
import { loadLab } from '../../grader/lab/load.ts';
import { type Trial, verifyLab } from '../../grader/verify.ts';
import { type AdapterOptions, chooseAdapter } from '../adapter-options.ts';
import { EXIT } from '../exit-status.ts';
import { scoreLine } from '../summary.ts';
import { paint, print, printable, warn } from '../terminal.ts';

export async function verify(labName: string, options: AdapterOptions = {}): Promise<number> {
  const grader = new Grader({ adapter: await chooseAdapter(options) });
  try {
    const lab = await loadLab(labName);
    const trials: Trial[] = [];
    for await (const trial of verifyLab(grader, lab)) {
      trials.push(trial);
      // On real Hadoop each takes minutes.
      if (options.hadoop !== undefined) warn(`graded ${trial.name}`);
    }

    const width = Math.max(...trials.map(({ name }) => name.length));
    const wrong = trials.filter(({ surprises }) => surprises.length > 0).length;
    const verdict =
      wrong === 0
        ? `all ${trials.length} examples are graded as the lab says`
        : `${wrong} of ${trials.length} examples are not graded as the lab says`;
    print([
      ...trials.flatMap((trial) => linesOf(trial, width)),
      '',
      paint('bold', `${printable(lab.name)}: ${verdict}.`),
    ]);
    if (trials.some(({ result }) => result.score === null)) return EXIT.fault;
    return wrong === 0 ? EXIT.ok : EXIT.failed;
  } finally {
    await grader.close();
  }
}

function linesOf({ name, result, surprises }: Trial, width: number): string[] {
  const lost = result.checks.filter(({ outcome }) => outcome === 'failed' || outcome === 'blocked').map(({ id }) => id);
  const loses =
    lost.length === 0 ? '' : `; loses ${lost.length === result.checks.length ? 'every check' : lost.join(', ')}`;
  const mark = surprises.length === 0 ? paint('green', 'ok   ') : paint('red', 'WRONG');
  return [
    `${mark}  ${printable(name).padEnd(width)}  ${scoreLine(result)}${loses}`,
    ...surprises.map((each) => `         ${printable(each)}`),
  ];
}
