import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { HADOOP_ENV } from '../../cluster/layout.ts';
import type { ConfFiles } from '../../cluster/port.ts';
import { diagnose } from '../../explain/doctor/diagnose.ts';
import { SITE_FILES } from '../../explain/doctor/folder.ts';
import { InputError } from '../../grader/errors.ts';
import { clusterFolders } from '../../grader/files/cluster-folders.ts';
import { listFolder } from '../../grader/files/folder.ts';
import { MIB, readEntries } from '../../grader/files/listing.ts';
import { decodeText } from '../../grader/files/text.ts';
import { diagnosisLines } from '../diagnosis-text.ts';
import { EXIT } from '../exit-status.ts';
import { print, printJson } from '../terminal.ts';

/** Where the files are in a conf folder, a lab's working folder and a Hadoop installation. */
const PLACES = ['.', 'conf', 'etc/hadoop'];
const LIMITS = { fileBytes: 4 * MIB, totalBytes: 16 * MIB };

export async function doctor(dir: string, options: { readonly json?: boolean }): Promise<number> {
  const folder = await findConfFolder(dir);
  const diagnosis = diagnose(await readConf(folder), HADOOP_ENV);
  if (options.json) printJson(diagnosis);
  else print(diagnosisLines(diagnosis, folder));
  return diagnosis.findings.some(({ severity }) => severity === 'error') ? EXIT.failed : EXIT.ok;
}

async function findConfFolder(dir: string): Promise<string> {
  for (const place of PLACES) {
    const folder = join(dir, place);
    const names = place === '.' ? await readdir(folder) : await readdir(folder).catch((): string[] => []);
    if (names.some((name) => SITE_FILES.includes(name))) return folder;
  }
  const clusters = clusterFolders(dir).map((name) => join(dir, name));
  if (clusters.length > 0)
    throw new InputError(`${dir} has no conf of its own; name a cluster: ${clusters.join(', ')}`);
  throw new InputError(`none of ${SITE_FILES.join(', ')} is in ${dir}, or in its conf/ or etc/hadoop/`);
}

async function readConf(folder: string): Promise<ConfFiles> {
  const entries = (await listFolder(folder)).filter(({ path }) => path.endsWith('.xml') || path === 'workers');
  const { files, unread } = await readEntries(entries, LIMITS);
  const needed = unread.find(({ path }) => SITE_FILES.includes(path));
  if (needed) throw new InputError(`${join(folder, needed.path)} ${needed.reason}`);
  return new Map([...files].map(([path, content]) => [path, decodeText(path, content)]));
}
