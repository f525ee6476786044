import type { Demand } from '../demand.ts';
import type { ApplicationOrdering } from './ordering.ts';

/** What fair ordering last saw an application hold and want. It goes with the application to another queue. */
const lastSeen = new WeakMap<Demand, { readonly usedMb: number; readonly demandMb: number }>();

/**
 * The order in which a leaf's applications are offered a node. Fair ordering looks again only at applications that
 * have been marked, so it overlooks a container that came from a reservation until the next one comes or goes.
 */
export class OfferOrder {
  private readonly marked = new Set<Demand>();
  private sorted: { readonly from: readonly Demand[]; readonly demands: readonly Demand[] } | undefined;

  mark(demand: Demand): void {
    this.marked.add(demand);
  }

  unmark(demand: Demand): void {
    this.marked.delete(demand);
  }

  /** A refresh makes a new policy, which knows nothing of the old one's marks. */
  reset(): void {
    this.marked.clear();
    this.sorted = undefined;
  }

  /** `active` is in `byPriority` order. Fair ordering takes no notice of priority. */
  of(active: readonly Demand[], ordering: ApplicationOrdering): readonly Demand[] {
    if (ordering === 'fifo') return active;
    if (this.marked.size === 0 && this.sorted?.from === active) return this.sorted.demands;
    for (const demand of this.marked) {
      const usedMb = demand.used.memoryMb;
      lastSeen.set(demand, { usedMb, demandMb: usedMb + demand.pending.memoryMb });
    }
    this.marked.clear();
    const demands = (this.sorted?.from === active ? this.sorted.demands : active)
      .map((demand) => ({ demand, size: sizeOf(demand, ordering) }))
      .sort((a, b) => a.size - b.size || a.demand.startOrder - b.demand.startOrder)
      .map(({ demand }) => demand);
    this.sorted = { from: active, demands };
    return demands;
  }
}

function sizeOf(demand: Demand, ordering: ApplicationOrdering): number {
  const { usedMb = 0, demandMb = 0 } = lastSeen.get(demand) ?? {};
  return ordering === 'fair' || usedMb === 0 ? usedMb : usedMb / Math.log2(1 + demandMb);
}
