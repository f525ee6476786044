import { join } from 'node:path';
import { loadLab } from '../../grader/lab/load.ts';
import { HANDOUT, startLab } from '../../grader/start.ts';
import { SCRIPT } from '../../steps/work.ts';
import { EXIT } from '../exit-status.ts';
import { paint, print, printable, shellWord } from '../terminal.ts';

export async function start(labName: string, folder: string, options: { readonly student?: string }): Promise<number> {
  const lab = await loadLab(labName);
  const files = await startLab(lab, folder, options.student);
  print([
    paint('bold', printable(lab.title)),
    '',
    ...files.map(
      ({ path, kept }) => `  ${kept ? paint('yellow', 'kept ') : 'wrote'}  ${printable(join(folder, path))}`,
    ),
    '',
    `Read ${printable(join(folder, HANDOUT))}. Then, as you work:`,
    `  yarnlab run ${shellWord(join(folder, SCRIPT))}`,
    `  yarnlab grade ${shellWord(labName)} ${shellWord(folder)}`,
  ]);
  return EXIT.ok;
}
