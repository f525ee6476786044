import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listFolder } from '../../files/folder.ts';
import { byPath, type Contents } from '../../files/listing.ts';
import type { Lab } from '../../lab/lab.ts';

const PACKAGE = fileURLToPath(new URL('../../..', import.meta.url));
const GRADING_CODE = ['cluster', 'engine', 'explain', 'grader', 'model', 'steps'];
/** `lab.yaml` counts by what is loaded from it, so that a new extension or rubric regrades nobody. */
const NOT_GRADED_BY = /^(lab\.yaml$|README\.md$|starter\/|solution\/|mistakes\/)/;

/** All that a grade depends on besides the submission. While both stay the same, a grade is reused. */
export interface Fingerprints {
  readonly lab: string;
  readonly yarnlab: string;
}

/** `resultsFolder` is left out, should it lie in the lab's. `adapter` tells a real cluster from the engine. */
export async function fingerprintsOf(lab: Lab, resultsFolder: string, adapter: string): Promise<Fingerprints> {
  const { folder, starter, late: _late, rubric: _rubric, ...settings } = lab;
  const labParts: (string | Uint8Array)[] = [JSON.stringify(settings), ...[...starter].flat()];
  for (const entry of (await listFolder(folder)).sort((a, b) => byPath(a.path, b.path))) {
    const counts =
      'read' in entry && !NOT_GRADED_BY.test(entry.path) && !entry.file?.startsWith(join(resultsFolder, '/'));
    if (counts) labParts.push(entry.path, await entry.read());
  }
  // The code itself, since a fix that is installed from git comes with the same version number.
  const code = GRADING_CODE.flatMap((name) =>
    readdirSync(join(PACKAGE, name), { recursive: true, encoding: 'utf8' })
      .filter((path) => /(?<!\.test)\.(ts|json)$/.test(path))
      .sort()
      .map((path) => readFileSync(join(PACKAGE, name, path))),
  );
  return {
    lab: digestOf(labParts),
    yarnlab: digestOf([adapter, readFileSync(join(PACKAGE, 'package.json')), ...code]),
  };
}

export function contentsDigest({ files, unread }: Contents): string {
  return digestOf([...[...files].flat(), JSON.stringify(unread)]);
}

export function digestOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('base64url').slice(0, 22);
}
