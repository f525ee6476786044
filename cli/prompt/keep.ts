import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeAtomically } from '../../grader/files/atomic.ts';
import { OWN_FOLDER } from '../../grader/submission/lab-record.ts';

/** Puts aside what would otherwise be lost, and says where, relative to the folder. */
export function keep(folder: string, name: string, content: Uint8Array): string {
  for (let number = 1; ; number += 1) {
    const path = join(OWN_FOLDER, 'kept', `${number}-${basename(name)}`);
    if (existsSync(join(folder, path))) continue;
    writeAtomically(join(folder, path), content);
    return path;
  }
}
