import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export const STEPS_FOLDER = 'steps';

/** A lab's own step files, in the order in which they load. */
export function stepFiles(labFolder: string): string[] {
  const folder = join(labFolder, STEPS_FOLDER);
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return paths
    .filter((path) => /(?<!\.d|\.test)\.m?[jt]s$/.test(path) && !/(^|[\\/])(\.|node_modules\b)/.test(path))
    .sort()
    .map((path) => join(folder, path));
}
