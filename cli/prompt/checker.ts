import type { Grader } from '../../grader/grader.ts';
import { type StudentView, studentView } from '../../model/student-view.ts';
import type { Workspace } from './workspace.ts';

/** Grades the folder as it is, by the same replay as `yarnlab grade`. Hidden checks stay hidden. */
export class Checker {
  /** Of the last check. */
  view: StudentView | undefined;
  reportUrl = '';
  private grader: Grader | undefined;

  constructor(private readonly workspace: Workspace) {}

  async check(): Promise<string[]> {
    const { folder, lab } = this.workspace.whole ?? this.workspace;
    if (lab === undefined) throw new Error('this folder has no lab to check. "yarnlab shell --lab LAB" names one.');
    this.grader ??= new (await import('../../grader/grader.ts')).Grader();
    const [{ readSubmission }, { visibleSummaryOf }] = await Promise.all([
      import('../../grader/submission/read.ts'),
      import('../visible-summary.ts'),
    ]);
    this.view = studentView(await this.grader.grade(lab, await readSubmission(folder)));
    return visibleSummaryOf(this.view, this.reportUrl);
  }

  async close(): Promise<void> {
    await this.grader?.close();
  }
}
