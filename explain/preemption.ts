import type { PreemptionCause } from '../engine/decisions.ts';
import { counted } from '../model/wording.ts';
import { type Account, code, figure, mb } from './explanation.ts';
import type { DecisionOf, History } from './history.ts';

/** The containers that the scheduler took back: one account for each kind, with the figures behind the first. */
export function explainPreemptions(history: History): Account[] {
  const byRole = new Map<string, { readonly first: DecisionOf<'preempted'>; count: number }>();
  for (const decision of history.all('preempted')) {
    const group = byRole.get(decision.role) ?? { first: decision, count: 0 };
    group.count += 1;
    byRole.set(decision.role, group);
  }
  return [...byRole].map(([role, { first, count }]) => ({
    topic: 'preempted',
    found: `the scheduler preempted ${counted(count, `${role} container`)}`,
    why: `${reasonFor(first.cause)} ${role === 'ApplicationMaster' ? NEW_ATTEMPT : 'A preempted container exits with -102, and its work is lost.'}`,
    settings: first.settings,
    next: 'Only what a queue holds beyond its own share can be taken back. Compare that share with what runs there.',
  }));
}

const NEW_ATTEMPT = 'The application then starts a new attempt, and the lost one does not count toward its limit.';

function reasonFor(cause: PreemptionCause): string {
  const warned = `It was killed once its ApplicationMaster had been warned for ${seconds(cause.waitMs)}.`;
  switch (cause.reason) {
    case 'over-ideal-share':
      return (
        `${code(cause.queue)} held ${mb(cause.used)}, and is guaranteed ${mb(cause.guarantee)}. With ` +
        `${cause.claimants.map(code).join(' and ')} asking for more, its ideal share was ${mb(cause.ideal)}. ${warned}`
      );
    case 'min-share':
    case 'fair-share':
      return (
        `${code(cause.starvedQueue)} had been below its ${cause.reason === 'min-share' ? 'minimum' : 'fair'} share for ` +
        `${seconds(cause.timeoutMs)}: it held ${mb(cause.starvedUsed)}, and was owed ${mb(cause.owed)}. This application ` +
        `held ${mb(cause.used)} in ${code(cause.queue)}, and its own fair share was ${mb(cause.fairShare)}. ${warned}`
      );
  }
}

function seconds(durationMs: number): string {
  return `${figure(durationMs / 1000)} s`;
}
