import { readFile } from 'node:fs/promises';
import * as z from 'zod/mini';
import { listOf } from '../../model/wording.ts';
import { drawKey } from '../lab/parameters.ts';
import { STUDENT_RECORD } from '../submission/student-record.ts';

const Metadata = z.object({ users: z.array(z.object({ email: z.string() })) });

/** The e-mail addresses of those who handed the work in. Gradescope writes this file, so no student can choose them. */
export async function submittersIn(metadataPath: string): Promise<string[]> {
  return Metadata.parse(JSON.parse(await readFile(metadataPath, 'utf8'))).users.map(({ email }) => email);
}

/** Why the figures that the work was done for may be a classmate's, or the easiest of many. */
export function doubtAbout(student: string, submitters: readonly string[]): string | undefined {
  if (submitters.some((email) => drawKey(email) === drawKey(student))) return undefined;
  const own = submitters.length > 0 ? listOf(submitters, 'or') : 'your e-mail address on Gradescope';
  return `${STUDENT_RECORD} names "${student}", and your figures are those of ${own}. Start again in a new folder with that as --student, or ask your instructor to accept this id.`;
}
