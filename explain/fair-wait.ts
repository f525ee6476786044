import { counted } from '../model/wording.ts';
import { code, cores, figure, mb } from './explanation.ts';
import type { Cause, WaitFor } from './wait.ts';

// The Fair Scheduler's own reasons for a wait.

export function runningLimit({ queue, user, running, limit }: WaitFor<'max-running-apps'>): Cause {
  const who = user === undefined ? code(queue) : `The user ${code(user)}`;
  return {
    why: `${who} may run ${counted(limit, 'application')} at once, and runs ${running}. Until one ends, this one is offered nothing, however much is free.`,
    next: 'Look at `maxRunningApps`, which a queue, each queue above it and a user can have.',
  };
}

export function masterShare({ queue, used, request, limit, share, base, fairShare }: WaitFor<'am-share'>): Cause {
  const [size, dimension] =
    used.memoryMb + request.memoryMb > limit.memoryMb ? [mb, 'memoryMb' as const] : [cores, 'vcores' as const];
  const ofWhat =
    fairShare[dimension] > 0
      ? `the queue's fair share of ${size(base)}, which shrinks as other queues get work`
      : `the ${size(base)} still free for it, since its fair share has no ${dimension === 'vcores' ? 'cores' : 'memory'}`;
  const held = used[dimension] > 0 ? `Those already there hold ${size(used)}, and this` : 'This';
  return {
    why:
      `ApplicationMasters in ${code(queue)} may hold ${size(limit)} in all: ${figure(share * 100)}% of ${ofWhat}. ` +
      `${held} one needs ${size(request)}. The Fair Scheduler makes no exception for a queue's first application.`,
    next: "Compare the ApplicationMaster's size, after rounding, with `maxAMShare` of the queue's share.",
  };
}

/** On a full cluster, what matters is who gets the next container that ends. */
export function withStanding(cause: Cause, { queue, standing, request, largestNode }: WaitFor<'no-room'>): Cause {
  if (!standing || request.memoryMb > largestNode.memoryMb || request.vcores > largestNode.vcores) return cause;
  const { used, fairShare, policy } = standing;
  const size = (resource: typeof used): string =>
    policy === 'DRF' ? `${mb(resource)} and ${cores(resource)}` : mb(resource);
  const turn =
    used.memoryMb < fairShare.memoryMb
      ? 'It gets more as containers end. Only preemption takes back running ones.'
      : 'Queues that are below their own shares are served first.';
  const order = policy === 'FIFO' ? ' Within the queue, the oldest application is served first.' : '';
  return {
    ...cause,
    why: `${cause.why} ${code(queue)} holds ${size(used)}, and its fair share is ${size(fairShare)}. ${turn}${order}`,
  };
}
