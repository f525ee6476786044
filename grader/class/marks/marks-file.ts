import { existsSync } from 'node:fs';
import { DAYS_LATE, FINAL_SCORE, type MarkText, type Question } from '../../../model/class-marking.ts';
import { writeAtomically } from '../../files/atomic.ts';
import { cellNumber, cellText, csvOf, numberWriter, textCell } from '../sheets/cells.ts';
import { type Edit, headingKey, type Row, Sheet } from '../sheets/sheet.ts';

const HEADER = ['student', 'name', 'check', 'mark', 'out of', 'comment'];
const MARK_HEADINGS = ['mark', 'score', 'points'];

export interface MarkRow extends MarkText {
  readonly row: Row;
  /** As they were typed. */
  readonly student: string;
  readonly name: string;
  readonly subject: string;
}

/** A row that waits for its mark. */
interface BlankRow extends Question {
  readonly name: string;
  readonly maxPoints?: number;
}

/** `marks.csv` belongs to the instructor. Rows are added to it and single cells are set, and it is never written anew. */
export class MarksFile {
  readonly rows: readonly MarkRow[];
  private readonly sheet: Sheet | undefined;

  constructor(readonly path: string) {
    const sheet = existsSync(path) ? new Sheet(path, rateHeader, 'the columns student, check and mark') : undefined;
    const columns = [['student'], ['name'], ['check'], MARK_HEADINGS, ['comment', 'comments']].map(
      (headings) => sheet?.column(...headings) ?? -1,
    );
    this.sheet = sheet;
    this.rows = (sheet?.rows ?? []).map((row) => {
      const [student = '', name = '', subject = '', mark = '', comment = ''] = columns.map((at) =>
        cellText(row.cells[at] ?? ''),
      );
      return { row, student, name, subject, mark, comment: comment.replace(/\r\n?/g, '\n') };
    });
  }

  get exists(): boolean {
    return this.sheet !== undefined;
  }

  add(blanks: readonly BlankRow[]): void {
    if (this.sheet === undefined) {
      const rows = blanks.map(({ student, name, subject, maxPoints }) => [
        student,
        name,
        subject,
        '',
        maxPoints ?? '',
        '',
      ]);
      writeAtomically(this.path, csvOf([HEADER, ...rows]));
    } else if (blanks.length > 0) {
      const { sheet } = this;
      writeAtomically(
        this.path,
        sheet.edited(
          [],
          blanks.map((blank) => cellsOf(sheet, blank)),
        ),
      );
    }
  }

  /** Sets the mark in each of the rows that the question has, of which there must be one at least. */
  set(rows: readonly MarkRow[], { mark, comment }: MarkText): void {
    const { sheet } = this;
    if (sheet === undefined) throw new Error(`${this.path} has gone`);
    const value = cellNumber(mark);
    const known = sheet.column('comment', 'comments');
    const commentColumn =
      known === -1 ? Math.max(...[sheet.header, ...sheet.rows].map(({ cells }) => cells.length)) : known;
    const edits = rows.flatMap(({ row }): Edit[] => [
      { row, column: sheet.column(...MARK_HEADINGS), text: value === undefined ? '' : numberWriter(sheet)(value) },
      { row, column: commentColumn, text: textCell(comment) },
    ]);
    if (known === -1) edits.push({ row: sheet.header, column: commentColumn, text: 'comment' });
    writeAtomically(this.path, sheet.edited(edits));
  }
}

/** The check that a row means by its id or its title, in any letter case. Anything else is given back as it is. */
export function subjectOf(typed: string, checks: readonly { readonly id: string; readonly title: string }[]): string {
  const key = headingKey(typed);
  const check =
    checks.find(({ id }) => id === typed) ?? checks.find(({ id, title }) => [id, title].map(headingKey).includes(key));
  const isSpecial = typed.toLowerCase() === FINAL_SCORE || typed.toLowerCase() === DAYS_LATE;
  if (check && !isSpecial) return check.id;
  if (['finalscore', 'override', 'total'].includes(key)) return FINAL_SCORE;
  return key === 'dayslate' ? DAYS_LATE : typed;
}

function rateHeader(headings: readonly string[]): number {
  return Number(
    ['student', 'check'].every((each) => headings.includes(each)) &&
      MARK_HEADINGS.some((each) => headings.includes(each)),
  );
}

function cellsOf(sheet: Sheet, { student, name, subject, maxPoints }: BlankRow): string[] {
  const outOf = maxPoints === undefined ? '' : numberWriter(sheet)(maxPoints);
  const cells = new Map([
    ['student', textCell(student)],
    ['name', textCell(name)],
    ['check', textCell(subject)],
    ['outof', outOf],
  ]);
  return sheet.header.cells.map((heading) => cells.get(headingKey(heading)) ?? '');
}
