import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from './errors.ts';
import { handoutOf, labFor } from './lab/fill.ts';
import { HANDOUT, type Lab } from './lab/lab.ts';
import { isStudentId, MAX_STUDENT_ID_LENGTH, STUDENT_RECORD, studentOfFolder } from './submission/student-record.ts';

interface StartedFile {
  readonly path: string;
  /** It was already there, and was left as it is. */
  readonly kept: boolean;
}

/** Writes a lab's handout and starter files into a folder, and never over a file that is there. */
export async function startLab(lab: Lab, folder: string, given: string | undefined): Promise<StartedFile[]> {
  const student = given === undefined ? unnamedStudent(lab, folder) : checked(folder, given.trim());
  const own = labFor(lab, student ?? '');
  // The record goes first, so that no figures are ever on disk without it.
  const record = student === undefined ? [] : [[STUDENT_RECORD, Buffer.from(`${student}\n`)] as const];
  const files = [...record, [HANDOUT, Buffer.from(await handoutOf(own))] as const, ...own.starter];
  const started: StartedFile[] = [];
  for (const [path, content] of files) started.push({ path, kept: !(await create(join(folder, path), content)) });
  return started;
}

/** A fixed default would give a whole class the same figures. */
function unnamedStudent(lab: Lab, folder: string): string | undefined {
  if (lab.draw === undefined) return undefined;
  const recorded = studentOfFolder(folder);
  if (recorded === undefined && [STUDENT_RECORD, ...lab.starter.keys()].some((path) => existsSync(join(folder, path))))
    throw new InputError(`${folder} has the lab's files, and no id in ${STUDENT_RECORD}; say whose with --student`);
  return recorded ?? `student-${randomBytes(5).toString('hex')}`;
}

function checked(folder: string, student: string): string {
  if (!isStudentId(student))
    throw new InputError(`a student id is one line of 1 to ${MAX_STUDENT_ID_LENGTH} characters`);
  const path = join(folder, STUDENT_RECORD);
  if (existsSync(path) && studentOfFolder(folder) !== student)
    throw new InputError(`${path} already names another student; start in a new folder`);
  return student;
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
