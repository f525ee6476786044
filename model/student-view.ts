import type { ClassResult } from './class.ts';
import type { CheckResult, Result } from './result.ts';

/** A result without its hidden checks. Its totals count the visible checks only, so they give nothing away. */
export interface StudentView extends Result {
  readonly withheld: { readonly checks: number; readonly points: number };
  /** Only in a class, where work can be late and an instructor can have the last word. */
  readonly adjustments?: Pick<ClassResult, 'daysLate' | 'penalty' | 'override' | 'finalScore' | 'comment'>;
}

export function totalsOf(checks: readonly CheckResult[]): Pick<Result, 'score' | 'pending' | 'maxScore'> {
  return {
    score: checks.some((check) => check.score === null) ? null : sum(checks.map((check) => check.score ?? 0)),
    pending: sum(checks.filter((check) => check.outcome === 'review').map((check) => check.maxScore)),
    maxScore: sum(checks.map((check) => check.maxScore)),
  };
}

export function studentView(result: Result): StudentView {
  const visible = result.checks.filter((check) => !check.hidden);
  const hidden = result.checks.filter((check) => check.hidden);
  return {
    ...result,
    ...totalsOf(visible),
    checks: visible,
    withheld: { checks: hidden.length, points: totalsOf(hidden).maxScore },
  };
}

/** Points may be fractions, and 0.1 + 0.2 must not reach a gradebook as 0.30000000000000004. */
export function sum(points: readonly number[]): number {
  return Math.round(points.reduce((total, each) => total + each, 0) * 1e6) / 1e6;
}
