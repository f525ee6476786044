import { createWriteStream, renameSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import yazl from 'yazl';
import type { Lms } from '../../../model/class.ts';
import { FEEDBACK_ZIP, type ResultsFolder } from '../resume/results-folder.ts';
import type { Student } from '../roster.ts';

/** Without the worksheet, only its name tells a Moodle team, whose number may be a stranger's, from a student. */
const TEAM_NAME =
  /(^|\P{L})(group|team|grupp[eoa]|groupe|grupo|groep|équipe|equip[eo]|группа|команда)(\P{L}|$)|[组組班]/iu;

interface FeedbackZip {
  /** Absent if there is nothing to put in it. */
  readonly file?: string;
  /** The names of students whom the LMS could not deliver to. */
  readonly leftOut: readonly string[];
}

/** Packs the students' reports in the shape that Canvas or Moodle takes back. */
export async function writeFeedbackZip(
  folder: ResultsFolder,
  lms: Lms | undefined,
  students: readonly Student[],
  format: 'html' | 'pdf',
): Promise<FeedbackZip> {
  if (lms !== 'Canvas' && lms !== 'Moodle') return { leftOut: [] };
  const prefixesOf = lms === 'Canvas' ? canvasPrefixes : moodlePrefixes;
  const deliveries = students.map((student) => ({ student, prefixes: prefixesOf(student) }));
  const leftOut = deliveries.filter(({ prefixes }) => prefixes.length === 0).map(({ student }) => student.name);
  if (leftOut.length === students.length) return { leftOut };

  const zip = new yazl.ZipFile();
  const draft = createWriteStream(folder.draft(FEEDBACK_ZIP));
  zip.on('error', (error: Error) => draft.destroy(error));
  for (const { student, prefixes } of deliveries) {
    // Not `report.html`, which a student may have handed in.
    for (const prefix of prefixes) zip.addFile(folder.report(student.slug, format), `${prefix}feedback.${format}`);
  }
  zip.end();
  await pipeline(zip.outputStream, draft);
  renameSync(draft.path, folder.file(FEEDBACK_ZIP));
  return { file: FEEDBACK_ZIP, leftOut };
}

/** Canvas takes the first two fields of digits for the user and one of their attachments. */
function canvasPrefixes({ id, handin: { name, attachmentId } }: Student): string[] {
  if (attachmentId === undefined) return [];
  const isAnonymous = name === id && !/^\d+$/.test(id);
  return [`${isAnonymous ? 'anon' : name.replace(/\P{L}/gu, '') || 'student'}_${id}_${attachmentId}_`];
}

/** Moodle goes by the participant's number, so a team's report is written once for each member. */
function moodlePrefixes({ id, name, match }: Student): string[] {
  const alone = TEAM_NAME.test(name) ? [] : [{ name, lmsId: id }];
  const members = match?.isInWorksheet ? match.entrants : alone;
  return members
    .filter(({ lmsId }) => /^\d+$/.test(lmsId ?? ''))
    .map((member) => {
      const safeName = member.name.replace(/[^\p{L}\p{M}\p{N}'-]+/gu, ' ').trim() || 'Participant';
      return `${safeName}_${member.lmsId}_assignsubmission_file/`;
    });
}
