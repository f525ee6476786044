import type { Lms } from '../../../model/class.ts';
import { code } from '../../../steps/wording.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import type { Match } from '../gradebook/match.ts';
import type { Handin } from '../lms/handin.ts';
import type { Timing } from './lateness.ts';
import { readWallClock } from './wall-clock.ts';

const MOODLE_TIME = 'Last modified (submission)';
const MOODLE_EXTENSION = /extension granted until:? *(.*?)(?: - |$)/i;

/** Blackboard and Brightspace name the time, Canvas only says "late", and Moodle has it in the worksheet. */
export function timingOf(
  { handin, match }: { readonly handin: Handin; readonly match?: Match },
  extension: string | undefined,
  gradebook: Gradebook | undefined,
): Timing {
  if (handin.isMarkedLate)
    return { extension, isMarkedLate: true, doubt: 'Canvas marks it late, but not by how much.' };
  const cells = match?.entrants[0]?.row.cells;
  const timeColumn = gradebook?.sheet.column(MOODLE_TIME) ?? -1;
  if (handin.submittedMs !== undefined || timeColumn === -1) return { extension, submittedMs: handin.submittedMs };
  if (cells === undefined) return { extension, doubt: 'The worksheet has no row to say when it came in.' };

  const time = cells[timeColumn] ?? '';
  const granted = MOODLE_EXTENSION.exec(cells[gradebook?.sheet.column('Status') ?? -1] ?? '')?.[1];
  const unclear = [time, granted].find((text) => text !== undefined && readWallClock(text) === undefined);
  if (unclear !== undefined)
    return { extension, doubt: `The worksheet's time ${code(unclear)} cannot be read for certain.` };
  return { extension, submittedMs: readWallClock(time), extendedToMs: readWallClock(granted ?? '') };
}

/** Where a late policy cannot act as its author expects. `strays` are extensions that fit nobody. */
export function timingNotes(
  lms: Lms | undefined,
  gradebook: Gradebook | undefined,
  strays: readonly string[],
): string[] {
  const notes = strays.map(
    (who) => `The extension for ${code(who)} in \`lab.yaml\` fits no one student who handed in work.`,
  );
  if ((lms !== undefined && lms !== 'Moodle') || (gradebook && gradebook.sheet.column(MOODLE_TIME) !== -1))
    return notes;
  const remedy = lms
    ? `Give the worksheet with \`--gradebook\`, with its column \`${MOODLE_TIME}\`, or enter`
    : 'Enter';
  return [
    ...notes,
    `Nothing says when this work came in, so all of it counts as on time. ${remedy} \`days late\` in \`marks.csv\`.`,
  ];
}
