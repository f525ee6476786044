import {
  DAYS_LATE,
  FINAL_SCORE,
  type MarkingList,
  type MarkingView,
  type MarkText,
  type Question,
} from '../../../model/class-marking.ts';
import { InputError } from '../../errors.ts';
import { type ClassRecord, type RecordedStudent, readRecord } from '../resume/class-record.ts';
import { readGradedWork } from '../resume/graded-work.ts';
import { ResultsFolder } from '../resume/results-folder.ts';
import { cellNumber } from '../sheets/cells.ts';
import { Ledger } from './ledger.ts';
import { type Mark, marksOf, maxPointsOf, rowsByStudent, whyNoMark } from './marks.ts';
import { MarksFile } from './marks-file.ts';

const TITLES: Readonly<Record<string, string>> = { [FINAL_SCORE]: 'Final score', [DAYS_LATE]: 'Days late' };

interface Task extends Question {
  readonly owner: RecordedStudent;
}

/** What `yarnlab mark` works on. Marks are read from disk for every request, so a spreadsheet can be used meanwhile. */
export class MarkingDesk {
  readonly folder: ResultsFolder;
  private readonly record: ClassRecord;
  private readonly tasks: readonly Task[];

  constructor(path: string) {
    this.folder = new ResultsFolder(path);
    const record = readRecord(this.folder);
    if (record === undefined)
      throw new InputError(`${path} holds no graded class; name the --out folder of "yarnlab class"`);
    this.record = record;
    // One subject for the whole class and then the next, so that the marker keeps one rubric in mind.
    const subjects = [...record.checks.map(({ id }) => id), DAYS_LATE, FINAL_SCORE];
    this.tasks = subjects.flatMap((subject) =>
      record.students
        .filter(({ questions }) => questions.includes(subject))
        .map((owner) => ({ student: owner.id, subject, owner })),
    );
  }

  list(): MarkingList {
    const { markOf } = this.readMarks();
    const ledger = new Ledger(this.folder);
    const rows = this.tasks.map((task, index) => {
      const mark = markOf(task);
      const isDone = mark?.value !== undefined && ledger.concernOf(task, mark, task.owner) === undefined;
      return { number: index + 1, name: task.owner.name, title: this.titleOf(task), mark: mark?.mark ?? '', isDone };
    });
    const progress = { total: rows.length, done: rows.filter(({ isDone }) => isDone).length };
    return { labTitle: this.record.labTitle, command: this.record.command, progress, rows };
  }

  view(number: number): MarkingView | undefined {
    const task = this.tasks[number - 1];
    if (task === undefined) return undefined;
    const { student, subject, owner } = task;
    const work = readGradedWork(this.folder, owner.slug);
    const check = work?.result.checks.find(({ id }) => id === subject);
    const writeUps = work?.writeUps.filter((writeUp) => writeUp.check === subject) ?? [];
    const mark = this.readMarks().markOf(task);
    const doubt = owner.doubts.find((each) => each.subject === subject)?.message;
    return {
      student,
      subject,
      labTitle: this.record.labTitle,
      name: owner.name,
      slug: owner.slug,
      title: this.titleOf(task),
      maxPoints: maxPointsOf(subject, this.record.checks),
      rubric: new Map(Object.entries(this.record.rubric)).get(subject) ?? [],
      writeUps,
      finding: writeUps.length > 0 && check?.outcome === 'review' ? undefined : check?.finding,
      warnings: [doubt, mark?.fault, new Ledger(this.folder).concernOf(task, mark, owner)?.message].filter(
        (each) => each !== undefined,
      ),
      mark: mark?.mark ?? '',
      comment: mark?.comment ?? '',
      number,
      progress: this.list().progress,
    };
  }

  /** `shown` is what the page held when it was opened. Throws an `InputError` for the marker to read, and then saves nothing. */
  save(number: number, given: MarkText, shown: MarkText): void {
    const task = this.tasks[number - 1];
    if (task === undefined) throw new InputError('There is nothing to mark here.');
    const maxPoints = maxPointsOf(task.subject, this.record.checks);
    const problem = given.mark === '' ? undefined : whyNoMark(given.mark, maxPoints);
    if (problem) throw new InputError(`The mark ${problem}.`);

    const before = this.readMarks();
    const { mark = '', comment = '', rows } = before.markOf(task) ?? {};
    if (mark !== shown.mark || comment !== shown.comment) {
      const now = `${mark || 'no mark'}${comment && ` and the comment "${comment}"`}`;
      throw new InputError(
        `marks.csv has changed since this page was opened, and now has ${now}. Save again to replace that.`,
      );
    }
    if (rows === undefined) before.file.add([{ ...task, name: task.owner.name, maxPoints }]);
    const { file, markOf } = rows ? before : this.readMarks();
    file.set(markOf(task)?.rows ?? [], given);

    // Saving a mark unchanged confirms it for the work as it is now.
    const ledger = new Ledger(this.folder);
    ledger.forget(task);
    ledger.notice(task, { value: cellNumber(given.mark), comment: given.comment }, task.owner);
    ledger.save();
  }

  private readMarks(): { file: MarksFile; markOf(question: Question): Mark | undefined } {
    const file = new MarksFile(this.folder.marks);
    const rows = rowsByStudent(file.rows, this.record.students);
    return {
      file,
      markOf: ({ student, subject }) => marksOf(rows.get(student) ?? [], this.record.checks).get(subject),
    };
  }

  private titleOf({ subject }: Question): string {
    return this.record.checks.find(({ id }) => id === subject)?.title ?? TITLES[subject] ?? subject;
  }
}
