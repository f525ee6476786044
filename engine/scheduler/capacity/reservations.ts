import { inJavaHashOrder, javaHashOf } from '../../java-hash-order.ts';
import { minus, type Resource } from '../../resource.ts';
import type { Demand, Reservation, SchedulerNode } from '../demand.ts';
import type { LeafQueue } from './leaf-queue.ts';

const { fround } = Math;

/** Who holds which node, and for how many heartbeats each has waited in vain. */
export class Reservations {
  private readonly retries = new WeakMap<Demand, Map<number, number>>();

  hold(demand: Demand, node: SchedulerNode, priority: number, resource: Resource): void {
    node.reservation = { demand, node, priority, resource, sequence: demand.nextContainerSequence() };
    demand.reservations.add(node.reservation);
    this.retries.get(demand)?.delete(priority);
  }

  drop(reservation: Reservation): void {
    reservation.node.reservation = undefined;
    reservation.demand.reservations.delete(reservation);
    this.retries.get(reservation.demand)?.delete(reservation.priority);
  }

  /** Hadoop takes them as they come out of a hash map that is keyed by node. */
  inTradingOrder(demand: Demand, priority: number): Reservation[] {
    return inJavaHashOrder(this.at(demand, priority), ({ node }) =>
      [javaHashOf(node.host), Number(node.id.split(':').at(-1))].reduce(
        (hash, part) => Math.imul(hash, 493_217) + part,
        8501,
      ),
    );
  }

  private at(demand: Demand, priority: number): Reservation[] {
    return demand.reservations.size === 0 ? [] : [...demand.reservations].filter((each) => each.priority === priority);
  }

  /** An ask may hold one node for each container that it wants, and more the longer those have kept it waiting. */
  allowsAnother(queue: LeafQueue, demand: Demand, priority: number): boolean {
    const held = this.at(demand, priority).length;
    return this.starvation(queue, demand, priority, held) + (demand.askAt(priority)?.count ?? 0) > held;
  }

  /** Counts a heartbeat at which a reserved node still had no room. False once more of them cannot matter. */
  countRetry(queue: LeafQueue, { demand, priority }: Reservation): boolean {
    const held = this.at(demand, priority).length;
    if (this.starvation(queue, demand, priority, held) >= held) return false;
    const counts = this.retries.get(demand) ?? new Map<number, number>();
    this.retries.set(demand, counts.set(priority, (counts.get(priority) ?? 0) + 1));
    return true;
  }

  /** Large containers grow impatient more slowly. */
  private starvation(queue: LeafQueue, demand: Demand, priority: number, held: number): number {
    const retries = this.retries.get(demand)?.get(priority);
    const ask = demand.askAt(priority);
    if (held === 0 || retries === undefined || !ask) return 0;
    const { calculator, minimum } = queue.math;
    const maximum = queue.spec.maximumAllocation.resource;
    const size = Math.min(calculator.ratio(ask.resource, maximum), calculator.ratio(minus(maximum, minimum), maximum));
    return Math.trunc(fround(fround(retries / held) * fround(1 - size)));
  }
}
