import type { ClassResult } from './class.ts';
import { type StudentView, studentView } from './student-view.ts';

/** What one student of a class is shown. Until the release, no figure in it depends on a hidden check. */
export function reportView(result: ClassResult, isReleased: boolean): StudentView {
  const { name, comment, automaticScore: _, daysLate, penalty, override, finalScore, ...graded } = result;
  const checks = graded.checks.map((check) => (isReleased ? { ...check, hidden: false } : check));
  const view = studentView({ ...graded, student: name, checks });
  const isWhole = view.withheld.checks === 0;
  return { ...view, adjustments: { daysLate, penalty, override, finalScore: isWhole ? finalScore : null, comment } };
}
