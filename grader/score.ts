import type { Finding } from '../model/finding.ts';
import type { CheckResult } from '../model/result.ts';
import { withoutAnswer } from '../steps/answers/withheld.ts';
import type { Check } from './lab/checks.ts';

type Judgement = Pick<CheckResult, 'outcome' | 'finding' | 'blockedBy'>;

/** `fault` is a failure of the grader's own that kept every scenario from running. */
export function scoreChecks(checks: readonly Check[], fault?: string): CheckResult[] {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const needed = results.filter(({ id }) => check.needs.includes(id));
    const { outcome, ...details } = fault === undefined ? judge(check, needed) : error(fault);
    results.push({
      id: check.id,
      title: check.scenario.title,
      outcome,
      score: { passed: check.points, failed: 0, blocked: 0, review: 0, error: null }[outcome],
      maxScore: check.points,
      hidden: check.hidden,
      manual: check.manual,
      steps: check.scenario.steps.map(withoutAnswer),
      ...details,
      ...(check.scenario.screenshots.length > 0 && { screenshots: check.scenario.screenshots }),
    });
  }
  return results;
}

function judge({ scenario, manual }: Check, needed: readonly CheckResult[]): Judgement {
  const [fault] = scenario.faults;
  if (fault) return error(fault.message, fault.where);
  const lost = needed.find(({ outcome }) => outcome === 'failed' || outcome === 'blocked');
  if (lost) {
    const finding = waitingOn(lost, 'did not pass', 'Mend that check first, and grade again.');
    return { outcome: 'blocked', blockedBy: lost.blockedBy ?? lost.id, finding };
  }
  const broken = needed.find(({ outcome }) => outcome === 'error');
  if (broken) return error(`It needs the check \`${broken.id}\`, which could not be graded.`);
  const pending = needed.find(({ outcome }) => outcome === 'review');
  if (pending)
    return { outcome: 'review', finding: waitingOn(pending, 'is in review', 'Your instructor will decide both.') };

  const verdict = scenario.verdicts.find(({ outcome }) => outcome === 'failed') ?? scenario.verdicts[0];
  return verdict ?? (manual ? { outcome: 'review', finding: TO_BE_MARKED } : { outcome: 'passed' });
}

const TO_BE_MARKED: Finding = {
  expected: 'Your instructor marks this part.',
  found: 'It was handed in.',
  why: 'It takes a person to judge it, so its points are pending.',
  next: 'There is nothing more to do.',
};

function waitingOn({ id, title }: CheckResult, state: string, next: string): Finding {
  return {
    expected: `The check \`${id}\` passes.`,
    found: `"${title}" ${state}.`,
    why: 'This check builds on that one.',
    next,
  };
}

function error(found: string, where?: Finding['where']): Judgement {
  const finding = {
    expected: 'The check can be graded.',
    found,
    where,
    why: 'This is a fault in the lab or in yarnlab, not in your work, so the check has no score.',
    next: 'Show this report to your instructor.',
  };
  return { outcome: 'error', finding };
}
