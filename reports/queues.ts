import type { QueueTree } from '../model/result.ts';

const MOST_ROWS = 100;
/** Past this depth a row is indented no further, and shows its whole path in place of its name. */
const DEEPEST_INDENT = 6;

/** One step of a row's indent: the line of an ancestor passing by, nothing, or the turn to this queue. */
type Guide = 'through' | 'blank' | 'branch' | 'last-branch';

interface QueueRow {
  readonly queue: QueueTree;
  readonly label: string;
  /** What precedes the label in the queue's path, for readers who cannot see the indent. */
  readonly pathPrefix: string;
  readonly guides: readonly Guide[];
  /** Fractions of the root's maximum. */
  readonly guaranteed: number;
  readonly maximum: number;
}

interface PresentedQueues {
  readonly rows: readonly QueueRow[];
  readonly omitted: number;
  readonly isFair: boolean;
  /** The scheduler's own word for `guaranteedMb`. */
  readonly shareName: string;
}

interface Visit {
  readonly queue: QueueTree;
  readonly depth: number;
  readonly guides: readonly Guide[];
}

/** The tree as table rows, each queue before its children. */
export function presentQueues(root: QueueTree): PresentedQueues {
  const rows: QueueRow[] = [];
  let omitted = 0;
  const waiting: Visit[] = [{ queue: root, depth: 0, guides: [] }];
  for (let visit = waiting.pop(); visit !== undefined; visit = waiting.pop()) {
    if (rows.length < MOST_ROWS) rows.push(rowOf(visit, root.maximumMb));
    else omitted++;
    for (const child of childrenOf(visit).reverse()) waiting.push(child);
  }
  const isFair = root.fair !== undefined;
  return { rows, omitted, isFair, shareName: isFair ? 'Steady share' : 'Guaranteed' };
}

function childrenOf({ queue, depth, guides }: Visit): Visit[] {
  const inherited = guides
    .slice(0, DEEPEST_INDENT - 1)
    .map((guide): Guide => (guide === 'branch' || guide === 'through' ? 'through' : 'blank'));
  return queue.children.map((child, index) => ({
    queue: child,
    depth: depth + 1,
    guides: [...inherited, index === queue.children.length - 1 ? 'last-branch' : 'branch'],
  }));
}

function rowOf({ queue, depth, guides }: Visit, clusterMb: number): QueueRow {
  const label = depth > DEEPEST_INDENT ? queue.path : queue.name;
  return {
    queue,
    label,
    pathPrefix: queue.path.slice(0, -label.length),
    guides,
    guaranteed: clusterMb > 0 ? queue.guaranteedMb / clusterMb : 0,
    maximum: clusterMb > 0 ? queue.maximumMb / clusterMb : 0,
  };
}
