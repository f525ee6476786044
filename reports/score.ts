import type { Outcome } from '../model/result.ts';
import type { StudentView } from '../model/student-view.ts';

/** One check's part of the score bar. Positions are fractions of the bar. */
interface Segment {
  readonly outcome: Outcome;
  readonly x: number;
  readonly width: number;
}

interface PresentedScore extends Pick<StudentView, 'score' | 'pending' | 'maxScore' | 'withheld'> {
  readonly passed: number;
  readonly errors: number;
  readonly total: number;
  readonly segments: readonly Segment[];
  readonly late?: { readonly days: number | null; readonly penalty: number | null };
  /** Present where the grade that counts is not the score of the checks. */
  readonly final?: { readonly points: number; readonly isOverride: boolean };
}

export const BAR_ORDER: readonly Outcome[] = ['passed', 'review', 'error', 'failed', 'blocked'];

export function presentScore(view: StudentView): PresentedScore {
  const { score, pending, maxScore, withheld, checks } = view;
  // A mark may give some of a check's points and not the rest.
  const parts = checks.flatMap((check): { outcome: Outcome; points: number }[] => {
    const earned = check.score ?? 0;
    return [
      { outcome: 'passed', points: earned },
      { outcome: check.outcome, points: check.maxScore - earned },
    ];
  });
  const segments: Segment[] = [];
  let x = 0;
  for (const outcome of BAR_ORDER) {
    for (const { points } of parts.filter((each) => each.outcome === outcome && each.points > 0)) {
      segments.push({ outcome, x, width: points / maxScore });
      x += points / maxScore;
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
    ...(view.adjustments && presentAdjustments(view.adjustments)),
  };
}

function presentAdjustments(
  adjustments: NonNullable<StudentView['adjustments']>,
): Pick<PresentedScore, 'late' | 'final'> {
  const { daysLate, penalty, override, finalScore } = adjustments;
  if (override !== null) return { final: { points: override, isOverride: true } };
  if (penalty === 0) return {};
  return {
    late: { days: daysLate, penalty },
    final: finalScore === null ? undefined : { points: finalScore, isOverride: false },
  };
}
