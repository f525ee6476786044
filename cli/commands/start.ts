import { join } from 'node:path';
import { loadLab } from '../../grader/lab/load.ts';
import { HANDOUT, startLab } from '../../grader/start.ts';
import { recordLab } from '../../grader/submission/lab-record.ts';
import { SCRIPT } from '../../steps/work.ts';
import { EXIT } from '../exit-status.ts';
import { paint, print, printable, shellWord } from '../terminal.ts';

export async function start(labName: string, folder: string, options: { readonly student?: string }): Promise<number> {
  const lab = await loadLab(labName);
  const files = await startLab(lab, folder, options.student);
  recordLab(folder, labName, lab);
  print([
    paint('bold', printable(lab.title)),
    '',
    ...files.map(
      ({ path, kept }) => `  ${kept ? paint('yellow', 'kept ') : 'wrote'}  ${printable(join(folder, path))}`,
    ),
    '',
    `Read ${printable(join(folder, HANDOUT))}. Then work at a prompt:`,
    `  yarnlab shell ${shellWord(folder)}`,
    'or write a script:',
    `  yarnlab run ${shellWord(join(folder, SCRIPT))}`,
    `  yarnlab grade ${shellWord(labName)} ${shellWord(folder)}`,
    'To hand in:',
    `  yarnlab submit ${shellWord(folder)}`,
  ]);
  return EXIT.ok;
}
