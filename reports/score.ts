import type { Outcome } from '../model/result.ts';
import type { StudentView } from '../model/student-view.ts';

/** One check's part of the score bar. Positions are fractions of the bar. */
interface Segment {
  readonly outcome: Outcome;
  readonly x: number;
  readonly width: number;
}

export interface PresentedScore extends Pick<StudentView, 'score' | 'pending' | 'maxScore' | 'withheld'> {
  readonly passed: number;
  readonly errors: number;
  readonly total: number;
  readonly segments: readonly Segment[];
}

const BAR_ORDER: readonly Outcome[] = ['passed', 'review', 'error', 'failed', 'blocked'];

export function presentScore({ score, pending, maxScore, withheld, checks }: StudentView): PresentedScore {
  const segments: Segment[] = [];
  let x = 0;
  for (const outcome of BAR_ORDER) {
    for (const check of checks.filter((each) => each.outcome === outcome && each.maxScore > 0)) {
      const width = check.maxScore / maxScore;
      segments.push({ outcome, x, width });
      x += width;
    }
  }
  return {
    score,
    pending,
    maxScore,
    withheld,
    passed: checks.filter((check) => check.outcome === 'passed').length,
    errors: checks.filter((check) => check.outcome === 'error').length,
    total: checks.length,
    segments,
  };
}
