import { HADOOP_ENV } from '../../cluster/layout.ts';
import { NODES_FILE, readNodesFile } from '../../cluster/nodes-file.ts';
import { diagnose } from '../../explain/doctor/diagnose.ts';
import { readConfFolder } from '../../grader/files/conf-folder.ts';
import { diagnosisLines } from '../diagnosis-text.ts';
import { EXIT } from '../exit-status.ts';
import { print, printJson } from '../terminal.ts';

export async function doctor(dir: string, options: { readonly json?: boolean }): Promise<number> {
  const { folder, files } = await readConfFolder(dir);
  const diagnosis = diagnose(files, HADOOP_ENV, files.has(NODES_FILE) ? readNodesFile(files) : undefined);
  if (options.json) printJson(diagnosis);
  else print(diagnosisLines(diagnosis, folder));
  return diagnosis.findings.some(({ severity }) => severity === 'error') ? EXIT.failed : EXIT.ok;
}
