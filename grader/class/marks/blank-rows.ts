import type { CheckHeading, Unmatched } from '../../../model/class.ts';
import { FINAL_SCORE } from '../../../model/class-marking.ts';
import type { ClassRecord, RecordedStudent } from '../resume/class-record.ts';
import { marksOf, maxPointsOf, rowsByStudent } from './marks.ts';
import { type MarkRow, MarksFile } from './marks-file.ts';

/**
 * Gives `marks.csv` a row for each thing that has come up since the last run, and one for each new student's override.
 * A row that the instructor has deleted stays deleted, and a file that they wrote before the first run is left alone.
 */
export function addBlankRows(
  path: string,
  students: readonly RecordedStudent[],
  checks: readonly CheckHeading[],
  previous: ClassRecord | undefined,
): void {
  // Read again, since marks may have been saved while the class was graded.
  const file = new MarksFile(path);
  if (file.exists && previous === undefined) return;
  const rows = rowsByStudent(file.rows, students);
  const offered = new Map(
    file.exists ? previous?.students.map(({ id, questions }) => [id, [...questions, FINAL_SCORE]]) : [],
  );
  const blanks = students.flatMap(({ id, name, questions }) => {
    const present = marksOf(rows.get(id) ?? [], checks);
    return [...new Set([...questions, FINAL_SCORE])]
      .filter((subject) => !present.has(subject) && !offered.get(id)?.includes(subject))
      .map((subject) => ({ student: id, name, subject, maxPoints: maxPointsOf(subject, checks) }));
  });
  // Overrides are rare, so their rows go below the ones that have to be filled in.
  file.add(blanks.sort((a, b) => Number(a.subject === FINAL_SCORE) - Number(b.subject === FINAL_SCORE)));
}

/** Rows that fit nobody. They stay in the file, and count again if their student comes back. */
export function strayMarks(rows: readonly MarkRow[]): Unmatched[] {
  return rows
    .filter(({ mark, comment }) => mark !== '' || comment !== '')
    .map(({ row, student, name }) => ({
      what: `marks.csv, row ${row.number}`,
      why: `"${student || name}" fits no one student who handed in work. The row is kept.`,
    }));
}
