import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, LabError } from './errors.ts';
import type { Lab } from './lab/lab.ts';
import { isStudentId, MAX_STUDENT_ID_LENGTH, recordedStudent, STUDENT_RECORD } from './submission/student-record.ts';

export const HANDOUT = 'README.md';

export interface StartedFile {
  readonly path: string;
  /** It was already there, and was left as it is. */
  readonly kept: boolean;
}

/** Writes a lab's handout and starter files into a folder, and never over a file that is there. */
export async function startLab(lab: Lab, folder: string, student: string | undefined): Promise<StartedFile[]> {
  const handout = join(lab.folder, HANDOUT);
  if (!existsSync(handout)) throw new LabError(`${handout}: the lab needs this handout`);
  const files = new Map([[HANDOUT, await readFile(handout)], ...lab.starter]);
  if (student !== undefined) {
    await checkStudent(folder, student.trim());
    files.set(STUDENT_RECORD, Buffer.from(`${student.trim()}\n`));
  }
  const started: StartedFile[] = [];
  for (const [path, content] of files) started.push({ path, kept: !(await create(join(folder, path), content)) });
  return started;
}

async function checkStudent(folder: string, student: string): Promise<void> {
  if (!isStudentId(student))
    throw new InputError(`a student id is one line of 1 to ${MAX_STUDENT_ID_LENGTH} characters`);
  const path = join(folder, STUDENT_RECORD);
  if (existsSync(path) && recordedStudent(new Map([[STUDENT_RECORD, await readFile(path)]])) !== student) {
    throw new InputError(`${path} already names another student; edit it, or start in a new folder`);
  }
}

/** False if something is already at that path. */
async function create(path: string, content: Uint8Array): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
