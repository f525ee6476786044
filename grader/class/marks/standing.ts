import type { ClassResult } from '../../../model/class.ts';
import { DAYS_LATE, FINAL_SCORE } from '../../../model/class-marking.ts';
import type { CheckResult, Result } from '../../../model/result.ts';
import { sum, totalsOf } from '../../../model/student-view.ts';
import type { LatePolicy } from '../../lab/late-policy.ts';
import { penaltyFor } from '../late/lateness.ts';
import type { Mark } from './marks.ts';

interface Circumstances {
  readonly name: string;
  readonly marks: ReadonlyMap<string, Mark>;
  readonly policy: LatePolicy | undefined;
  /** As the LMS and the policy have it. */
  readonly daysLate: number | null;
  /** Some of the work could not be read or may be another's, so only an override makes the score final. */
  readonly isHeld: boolean;
}

/** Lays marks, lateness and an override over what the checks gave. */
export function classResultOf(result: Result, { name, marks, policy, isHeld, ...given }: Circumstances): ClassResult {
  const checks = result.checks.map((check) => withMark(check, marks.get(check.id)));
  const totals = totalsOf(checks);
  const daysLate = marks.get(DAYS_LATE)?.value ?? given.daysLate;
  const penalty = daysLate === null ? null : penaltyFor(policy, daysLate, totals.maxScore);
  const override = marks.get(FINAL_SCORE)?.value ?? null;
  const isWaiting = isHeld || checks.some(({ outcome }) => outcome === 'review');
  const earned =
    totals.score === null || penalty === null || isWaiting ? null : Math.max(0, sum([totals.score, -penalty]));
  const isAnyMarkAtFault = [...marks.values()].some(({ fault }) => fault !== undefined);
  return {
    ...result,
    ...totals,
    checks,
    name,
    automaticScore: result.score,
    daysLate,
    penalty,
    override,
    finalScore: isAnyMarkAtFault ? null : (override ?? earned),
    comment: [FINAL_SCORE, DAYS_LATE].flatMap((subject) => marks.get(subject)?.comment || []).join('\n'),
  };
}

function withMark(check: CheckResult, mark: Mark | undefined): CheckResult {
  const commented = mark?.comment ? { ...check, comment: mark.comment } : check;
  if (mark?.value === undefined) return commented;
  const { finding, blockedBy: _, ...rest } = commented;
  const isFull = mark.value === check.maxScore;
  // Of the automatic findings, only a failure's still explains anything, and only if points are still missing.
  const kept = check.outcome === 'failed' && !isFull ? { finding } : {};
  return { ...rest, ...kept, outcome: isFull ? 'passed' : 'failed', score: mark.value, marked: true };
}
