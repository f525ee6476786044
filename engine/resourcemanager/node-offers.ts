import { Heartbeat } from '../heartbeat.ts';
import { fitsIn, type Resource } from '../resource.ts';
import type { SchedulerNode } from '../scheduler/demand.ts';
import type { ResourceManager } from './resource-manager.ts';
import type { RmNode } from './rm-node.ts';

/**
 * Decides when each node is offered to the scheduler: at the node's heartbeats, or in the sweeps of a scheduler that
 * has a timer of its own. An offer that is bound to come to nothing is left out.
 */
export class NodeOffers {
  /** In order of registration. A real sweep starts at a random node; ours always starts at the first. */
  private readonly nodes: RmNode[] = [];
  private readonly places = new Map<SchedulerNode, number>();
  /** By place: 1 for a node that must be offered at its next turn. */
  private readonly due: number[] = [];
  /** By place: 1 for a node whose last offer came to nothing, and will again until something changes. */
  private readonly dormant: number[] = [];
  private dormantCount = 0;
  private hasChanged = false;
  /** Until something changes, the scheduler has no use for a node of this size, or for any node. */
  private useless: { readonly total: Resource; readonly free: Resource } | 'all' | undefined;
  private timer: Heartbeat | undefined;
  /** Where the present sweep has got to. */
  private place = Number.POSITIVE_INFINITY;

  private isHeld = false;

  constructor(private readonly rm: ResourceManager) {}

  start(): void {
    const { clock, scheduler } = this.rm;
    if (scheduler.sweepIntervalMs !== undefined)
      this.timer = new Heartbeat(clock, scheduler.sweepIntervalMs, () => this.sweep());
  }

  stop(): void {
    this.timer?.stop();
  }

  /** Offers nothing for a while. */
  holdFor(durationMs: number): void {
    this.isHeld = true;
    this.rm.after(durationMs, () => {
      this.isHeld = false;
      for (const node of this.nodes) this.wake(node);
    });
  }

  onHeartbeat(node: RmNode): void {
    if (this.timer) return;
    const place = this.placeOf(node);
    if (this.dormant[place] === 0 || !this.rm.clock.skipsHeartbeats) this.offer(place);
  }

  wake(node: RmNode): void {
    const place = this.placeOf(node);
    this.due[place] = 1;
    this.setDormant(place, 0);
    (this.timer ?? node.agent).wake();
  }

  wakeDormant(): void {
    this.useless = undefined;
    this.hasChanged = true;
    if (this.dormantCount === 0) return;
    if (this.timer) this.timer.wake();
    else {
      for (let place = this.dormant.indexOf(1); place >= 0; place = this.dormant.indexOf(1, place + 1)) {
        this.setDormant(place, 0);
        this.nodes[place]?.agent.wake();
      }
    }
  }

  /** Starts a count of each node's turns, those that are left out included. */
  countTurns(): (node: RmNode) => number {
    const { clock } = this.rm;
    const { timer, place: startPlace } = this;
    const start = clock.moment;
    return (node) => {
      if (!timer) return node.agent.heartbeatsSince(start);
      const place = this.placeOf(node);
      return timer.beatsSince(start) + Number(place > startPlace) - Number(place > this.place);
    };
  }

  private sweep(): void {
    const { due, dormant } = this;
    const skips = this.rm.clock.skipsHeartbeats;
    if (!skips) due.fill(1);
    const hadChanged = this.hasChanged;
    this.hasChanged = false;
    for (let from = 0; ; from = this.place + 1) {
      const triesDormant = this.dormantCount > 0 && (hadChanged || this.hasChanged) && this.useless !== 'all';
      const nextDue = due.indexOf(1, from);
      this.place = nextDue < 0 ? Number.POSITIVE_INFINITY : nextDue;
      for (let place = from; triesDormant && place < Math.min(this.place, dormant.length); place += 1)
        if (dormant[place] === 1 && !this.isUseless(this.nodes[place] as RmNode)) this.place = place;
      if (this.place === Number.POSITIVE_INFINITY) return;
      this.offer(this.place);
    }
  }

  private isUseless({ free, total }: RmNode): boolean {
    const { useless } = this;
    return useless === 'all' || (useless !== undefined && fitsIn(free, useless.free) && fitsIn(total, useless.total));
  }

  private offer(place: number): void {
    const node = this.nodes[place] as RmNode;
    this.due[place] = 0;
    this.setDormant(place, 0);
    if (node.state !== 'RUNNING' || node.isSilent || this.isHeld) return;
    const next = this.rm.scheduler.offer(node);
    if (next === 'again') this.wake(node);
    else if (next !== 'on-release') this.setDormant(place, 1);
    if (next === 'no-node-will-do') this.useless = 'all';
    else if (next === 'too-small') this.useless = { total: node.total, free: node.free };
  }

  private setDormant(place: number, flag: 0 | 1): void {
    this.dormantCount += flag - (this.dormant[place] ?? 0);
    this.dormant[place] = flag;
  }

  private placeOf(node: RmNode): number {
    const known = this.places.get(node);
    if (known !== undefined) return known;
    this.places.set(node, this.nodes.length);
    this.due.push(0);
    this.dormant.push(0);
    return this.nodes.push(node) - 1;
  }
}
