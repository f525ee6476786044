import type { Setting } from '../engine/conf/setting.ts';
import type { Wait } from '../engine/decisions.ts';
import type { Resource } from '../engine/resource.ts';
import { code, describeSetting, type Explanation, mb, whereOf } from './explanation.ts';

/** Why an application gets no further container, in the scheduler's own figures. */
export function explainWait(wait: Wait, settings: readonly Setting[]): Explanation {
  const isMaster = wait.role === 'ApplicationMaster';
  const found = isMaster
    ? `it stays ACCEPTED, waiting for a ${mb(wait.request)} container for its ApplicationMaster`
    : `its ApplicationMaster runs, but it waits for a ${mb(wait.request)} ${wait.role} container`;
  const [blamed] = settings;
  const { why, next } = reasonOf(wait);
  return { found, why: blamed ? `${why} ${describeSetting(blamed)}.` : why, next, where: whereOf(settings) };
}

function reasonOf(wait: Wait): Pick<Explanation, 'why' | 'next'> {
  const queue = code(wait.queue);
  switch (wait.reason) {
    case 'no-nodes':
      return {
        why: 'No NodeManager is running, so the cluster has no memory to hand out.',
        next: 'Check the nodes with `yarn node -list -all`.',
      };
    case 'parallel-limit':
      return {
        why: `As many applications as \`max-parallel-apps\` allows are already running for ${queue} or for this user.`,
        next: 'Let one of them end, or think about how many should run at once.',
      };
    case 'am-limit':
    case 'user-am-limit': {
      const size = sizeIn(wait.used, wait.request, wait.limit);
      const whose = wait.reason === 'am-limit' ? 'ApplicationMasters' : "One user's ApplicationMasters";
      return {
        why:
          `${whose} in ${queue} may hold ${size(wait.limit)} in all. Those already there hold ${size(wait.used)}, and ` +
          `this one needs ${size(wait.request)} more. Only a queue's first application is let past that limit.`,
        next: 'See what else is running in the queue, and work out what share its ApplicationMasters need together.',
      };
    }
    case 'user-limit':
      return userLimitReason(wait);
    case 'queue-maximum': {
      const size = sizeIn(wait.used, wait.request, wait.limit);
      return {
        why: `${queue} may never hold more than ${size(wait.limit)}. It holds ${size(wait.used)}, and ${size(wait.request)} more would pass that.`,
        next: "Add up the containers that the job needs at once, and compare that with the queue's maximum.",
      };
    }
    case 'no-room': {
      const size = sizeIn({ memoryMb: 0, vcores: 0 }, wait.request, wait.largestFree);
      return {
        why: `No node has ${size(wait.request)} free. The most that one has is ${size(wait.largestFree)}, and the largest node has ${size(wait.largestNode)} in all.`,
        next: 'See what holds the node with `yarn application -list`. An ApplicationMaster keeps its container while its job waits.',
      };
    }
  }
}

function userLimitReason(wait: Extract<Wait, { reason: 'user-limit' }>): Pick<Explanation, 'why' | 'next'> {
  const size = wait.used.memoryMb > wait.limit.memoryMb ? mb : cores;
  const sharing = wait.activeUsers > 1 ? `, which ${wait.activeUsers} users share,` : ',';
  return {
    why:
      `${code(wait.queue)} is guaranteed ${size(wait.guarantee)} of the cluster's ${size(wait.cluster)}${sharing} so its ` +
      `user limit is ${size(wait.limit)}. A user gets another container only while holding no more than that. ` +
      `${code(wait.user)} already holds ${size(wait.used)} there${wait.masterOnly ? ', all of it for the ApplicationMaster' : ''}, ` +
      `so the ${size(wait.request)} ${wait.role} does not start, even with room on the node.`,
    next: "Compare the queue's share, in MB, with the size of the containers that must run in it at the same time.",
  };
}

function cores({ vcores }: Resource): string {
  return vcores === 1 ? '1 core' : `${vcores} cores`;
}

/** Speaks of whichever dimension runs out: memory, unless it is only the cores. */
function sizeIn(used: Resource, request: Resource, limit: Resource): (resource: Resource) => string {
  return used.memoryMb + request.memoryMb > limit.memoryMb ? mb : cores;
}
