import { minus, NO_RESOURCE, type Resource } from '../../../engine/resource.ts';
import type { RmNode } from '../../../engine/resourcemanager/rm-node.ts';

export const NODE_STATES: readonly string[] = [
  ...['NEW', 'RUNNING', 'UNHEALTHY', 'DECOMMISSIONED'],
  ...['LOST', 'REBOOTED', 'DECOMMISSIONING', 'SHUTDOWN'],
];

interface NodeUsage {
  readonly containerCount: number;
  readonly used: Resource;
  readonly available: Resource;
}

/** These figures are the scheduler's, and it has none for a node that is not running. */
export function nodeUsage(node: RmNode): NodeUsage {
  if (!node.isScheduled) return { containerCount: 0, used: NO_RESOURCE, available: NO_RESOURCE };
  const containerCount = node.containers.size + node.dying.size;
  return { containerCount, used: minus(node.total, node.free), available: node.free };
}
