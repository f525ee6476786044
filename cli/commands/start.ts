import { join } from 'node:path';
import { HANDOUT } from '../../grader/lab/lab.ts';
import { loadLab } from '../../grader/lab/load.ts';
import { startLab } from '../../grader/start.ts';
import { recordLab } from '../../grader/submission/lab-record.ts';
import { SCRIPT } from '../../steps/work.ts';
import { EXIT } from '../exit-status.ts';
import { paint, print, printable, shellWord } from '../terminal.ts';

export async function start(labName: string, folder: string, options: { readonly student?: string }): Promise<number> {
  const lab = await loadLab(labName);
  const files = await startLab(lab, folder, options.student);
  recordLab(folder, labName, lab);
  const [firstCluster = ''] = Object.keys(lab.clusters ?? {});
  const script = join(folder, firstCluster, SCRIPT);
  print([
    paint('bold', printable(lab.title)),
    '',
    ...files.map(
      ({ path, kept }) => `  ${kept ? paint('yellow', 'kept ') : 'wrote'}  ${printable(join(folder, path))}`,
    ),
    '',
    `Read ${printable(join(folder, HANDOUT))}. Then work at a prompt:`,
    `  yarnlab shell ${shellWord(join(folder, firstCluster))}`,
    ...(lab.skipsReplay ? ['To see your score:'] : ['or write a script:', `  yarnlab run ${shellWord(script)}`]),
    `  yarnlab grade ${shellWord(labName)} ${shellWord(folder)}`,
    'To hand in:',
    `  yarnlab submit ${shellWord(folder)}`,
  ]);
  return EXIT.ok;
}
