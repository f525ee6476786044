import { Heartbeat } from '../heartbeat.ts';
import type { ResourceManager } from './resource-manager.ts';
import type { RmNode } from './rm-node.ts';

/**
 * Decides when each node is offered to the scheduler: at the node's heartbeats, or in the sweeps of a scheduler that
 * has a timer of its own. An offer that is bound to come to nothing is left out.
 */
export class NodeOffers {
  /** In order of registration. A real sweep starts at a random node; ours always starts at the first. */
  private readonly nodes: RmNode[] = [];
  private readonly places = new Map<RmNode, number>();
  /** By place: 1 for a node that the next sweep must visit. */
  private readonly due: number[] = [];
  /** Nodes whose last offer came to nothing, and will again until something changes. */
  private readonly dormant = new Set<RmNode>();
  private timer: Heartbeat | undefined;
  /** Whether the last sweep broke off, and left nodes that are due. */
  private wasCutShort = false;

  constructor(private readonly rm: ResourceManager) {}

  start(): void {
    const { clock, scheduler } = this.rm;
    if (scheduler.sweepIntervalMs !== undefined)
      this.timer = new Heartbeat(clock, scheduler.sweepIntervalMs, () => this.sweep());
  }

  stop(): void {
    this.timer?.stop();
  }

  onHeartbeat(node: RmNode): void {
    if (!this.timer) this.offer(node);
  }

  wake(node: RmNode): void {
    this.dormant.delete(node);
    if (!this.timer) {
      node.agent.wake();
      return;
    }
    const place = this.places.get(node) ?? this.nodes.push(node) - 1;
    this.places.set(node, place);
    this.due[place] = 1;
    this.timer.wake();
  }

  wakeDormant(): void {
    if (this.dormant.size > 0) for (const node of this.dormant) this.wake(node);
    if (this.wasCutShort) this.timer?.wake();
  }

  private sweep(): void {
    const { due, nodes } = this;
    const skips = this.rm.clock.skipsHeartbeats;
    if (!skips) due.fill(1);
    this.wasCutShort = false;
    for (let place = due.indexOf(1); place >= 0 && !this.wasCutShort; place = due.indexOf(1, place + 1)) {
      due[place] = 0;
      this.wasCutShort = this.offer(nodes[place] as RmNode) && skips;
    }
  }

  /** Returns whether every other node would be turned down too. */
  private offer(node: RmNode): boolean {
    this.dormant.delete(node);
    if (node.state !== 'RUNNING' || node.isSilent) return false;
    const next = this.rm.scheduler.offer(node);
    if (next === 'again') this.wake(node);
    else if (next !== 'on-release') this.dormant.add(node);
    return next === 'no-node-will-do';
  }
}
