import type { Decision, RefusalReason } from '../engine/decisions.ts';
import type { Evidence } from '../engine/trace.ts';
import { code, describeSetting, type Explanation, mb, whereOf } from './explanation.ts';
import { explainWait } from './wait.ts';

const REFUSALS: Readonly<Record<RefusalReason, (queue: string) => Pick<Explanation, 'why' | 'next'>>> = {
  'unknown-queue': (queue) => ({
    why: `The running scheduler had no queue ${queue} at that moment. Letter case counts, and an edited file has no effect until it is refreshed.`,
    next: 'Compare the name with the queues that `/ws/v1/cluster/scheduler` lists just before the job.',
  }),
  'ambiguous-queue': (queue) => ({
    why: `More than one queue is called ${queue}, so the bare name picks none of them.`,
    next: 'Name the queue by its full path.',
  }),
  'parent-queue': (queue) => ({
    why: `${queue} has queues under it, and only a leaf queue runs applications.`,
    next: 'Look at which queues are leaves.',
  }),
  'stopped-queue': (queue) => ({
    why: `${queue}, or a queue above it, is stopped. Taking the \`state\` key out of the file does not start a queue again.`,
    next: 'Check the state with `yarn queue -status`.',
  }),
  'too-many-applications': (queue) => ({
    why: `${queue} already has as many applications as it may. By default that number follows from its share, so a share of 0 allows none.`,
    next: "Look at the queue's share and its application limits.",
  }),
  'no-access': (queue) => ({
    why: `The user is in no ACL of ${queue} or of a queue above it.`,
    next: 'Look at `acl_submit_applications` from root down to the queue.',
  }),
  'invalid-request': () => ({
    why: 'Its ApplicationMaster asked for a container that the cluster cannot give.',
    next: 'Compare the request with the maximum allocation, which the largest node also caps.',
  }),
};

/** What kept an application from succeeding, if the evidence shows anything. */
export function explainApplication(evidence: Evidence, applicationId: string): Explanation | undefined {
  const own = evidence.decisions.filter((each) => 'applicationId' in each && each.applicationId === applicationId);
  const latest = (...kinds: Decision['kind'][]): Decision | undefined =>
    own.findLast(({ kind }) => kinds.includes(kind));
  // A job that someone killed because it was stuck is explained by what it was stuck on.
  const lastWord = latest('waiting', 'proceeding');
  const stall = lastWord?.kind === 'waiting' ? lastWord : undefined;
  const cause = latest('refused', 'task-too-large') ?? stall ?? latest('killed') ?? latest('container-failed');
  return cause && explainDecision(cause);
}

function explainDecision(decision: Decision): Explanation | undefined {
  const where = whereOf(decision.settings);
  switch (decision.kind) {
    case 'refused':
      return {
        found: `it was refused: ${code(decision.message)}`,
        ...REFUSALS[decision.reason](code(decision.queue)),
        where,
      };
    case 'waiting':
      return explainWait(decision.wait, decision.settings);
    case 'task-too-large': {
      const { requested, maximum, role, settings } = decision;
      const isMemory = requested.memoryMb > maximum.memoryMb;
      const [asked, most] = isMemory
        ? [mb(requested), mb(maximum)]
        : [`${requested.vcores} cores`, `${maximum.vcores} cores`];
      const sources = settings.map((setting) => ` ${describeSetting(setting)}.`).join('');
      return {
        found: `its ApplicationMaster killed it before any ${role} ran`,
        why: `Each ${role} asks for ${asked}, and no container may have more than ${most}.${sources}`,
        next: 'Compare the size of the task with the maximum allocation.',
        where,
      };
    }
    case 'killed':
      return {
        found: `it was killed by ${code(decision.user)}`,
        why: 'It was killed on request before it could finish.',
        next: 'Look for the command that kills it, and check which application that id names.',
      };
    case 'container-failed':
      return {
        found: `its ${decision.role} container failed`,
        why: `The NodeManager reported: ${code(gist(decision.message))}`,
        next: "Read the container's `stderr` and `syslog` with `yarn logs`.",
      };
    default:
      return undefined;
  }
}

/** The line of a NodeManager's report that says the most. */
function gist(diagnostics: string): string {
  const lines = diagnostics.split('\n').map((line) => line.replace(/^\[[\d :.-]+\]/, ''));
  return lines.find((line) => /memory limit|^Error|Exception in|Exception:/.test(line)) ?? lines[0] ?? '';
}
