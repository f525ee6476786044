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
  private sorted:
    | { readonly from: readonly Demand[]; readonly demands: Demand[]; readonly sizes: number[] }
    | undefined;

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

  /** Under a fair ordering, by what it last saw. */
  compare(a: Demand, b: Demand, ordering: ApplicationOrdering): number {
    return sizeOf(a, ordering) - sizeOf(b, ordering) || a.startOrder - b.startOrder;
  }

  /** `active` is in `byPriority` order. Fair ordering takes no notice of priority. */
  of(active: readonly Demand[], ordering: ApplicationOrdering): readonly Demand[] {
    if (ordering === 'fifo') return active;
    const { marked } = this;
    if (marked.size === 0 && this.sorted?.from === active) return this.sorted.demands;
    for (const demand of marked) {
      const usedMb = demand.used.memoryMb;
      lastSeen.set(demand, { usedMb, demandMb: usedMb + demand.pending.memoryMb });
    }
    if (this.sorted?.from !== active) this.sorted = { from: active, demands: [], sizes: [] };
    const { demands, sizes } = this.sorted;
    const changed = demands.length === 0 ? active : [...marked].filter((each) => demands.includes(each));
    // Usually one application has changed, so moving it is cheaper than sorting them all.
    for (const demand of changed) {
      const old = demands.indexOf(demand);
      if (old >= 0) for (const list of [demands, sizes]) list.splice(old, 1);
      const size = sizeOf(demand, ordering);
      const next = demands.findIndex(
        (other, index) => ((sizes[index] ?? 0) - size || other.startOrder - demand.startOrder) > 0,
      );
      demands.splice(next < 0 ? demands.length : next, 0, demand);
      sizes.splice(next < 0 ? sizes.length : next, 0, size);
    }
    marked.clear();
    return demands;
  }
}

function sizeOf(demand: Demand, ordering: ApplicationOrdering): number {
  const { usedMb = 0, demandMb = 0 } = lastSeen.get(demand) ?? {};
  return ordering === 'fair' || usedMb === 0 ? usedMb : usedMb / Math.log2(1 + demandMb);
}
