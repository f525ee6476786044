import { minus, NO_RESOURCE, plus, type Resource } from '../../resource.ts';
import type { Arithmetic } from '../arithmetic.ts';

export class QueueUser {
  /** Allocated and reserved. */
  used: Resource = NO_RESOURCE;
  amUsed: Resource = NO_RESOURCE;
  /** The AM limit when this user's latest application was activated. */
  amLimit: Resource = NO_RESOURCE;
  activeApplications = 0;
  pendingApplications = 0;
  /** Whether the user shares in the queue's user limit: true while one of their applications asks for more. */
  isActive = false;
  clusterRatio = 0;

  constructor(readonly name: string) {}
}

/** The users of one leaf queue, and the totals from which their limits follow. */
export class Users {
  readonly byName = new Map<string, QueueUser>();
  /** The sum of the users' dominant shares of the cluster. It is kept as Hadoop keeps it, float drift included. */
  clusterRatio = 0;
  /** What the active users hold. It too is a running total, and keeps what a forgotten user held. */
  activeUsed: Resource = NO_RESOURCE;
  /** Goes up with every change that moves the user limit. */
  version = 0;
  private readonly asking = new Map<string, Set<string>>();
  private waitingCount = 0;
  private countedVersion = -1;

  constructor(private readonly math: Arithmetic) {}

  /** Users who are asking, and those who had only waiting applications at the last `recount`. */
  get contenderCount(): number {
    return this.asking.size + this.waitingCount;
  }

  get isCountDue(): boolean {
    return this.countedVersion !== this.version;
  }

  get(name: string): QueueUser {
    const known = this.byName.get(name);
    if (known) return known;
    const user = new QueueUser(name);
    this.byName.set(name, user);
    return user;
  }

  charge(name: string, resource: Resource, sign: 1 | -1): void {
    const user = this.get(name);
    user.used = (sign > 0 ? plus : minus)(user.used, resource);
    if (user.isActive) this.activeUsed = (sign > 0 ? plus : minus)(this.activeUsed, resource);
    const ratio = this.math.calculator.ratio(user.used, this.math.cluster);
    this.clusterRatio = Math.fround(this.clusterRatio + Math.fround(ratio - user.clusterRatio));
    user.clusterRatio = ratio;
    this.version += 1;
  }

  remeasure(): void {
    this.clusterRatio = 0;
    for (const user of this.byName.values()) {
      user.clusterRatio = this.math.calculator.ratio(user.used, this.math.cluster);
      this.clusterRatio = Math.fround(this.clusterRatio + user.clusterRatio);
    }
    this.version += 1;
  }

  /** A user none of whose applications is activated does not start to count, whatever they ask for. */
  startAsking(name: string, applicationId: string): void {
    if ((this.byName.get(name)?.activeApplications ?? 1) <= 0) return;
    const applications = this.asking.get(name);
    if (applications) applications.add(applicationId);
    else {
      this.asking.set(name, new Set([applicationId]));
      this.setActive(this.get(name), true);
    }
  }

  stopAsking(name: string, applicationId: string): void {
    const applications = this.asking.get(name);
    applications?.delete(applicationId);
    if (applications?.size !== 0) return;
    this.asking.delete(name);
    this.setActive(this.byName.get(name), false);
  }

  /** Hadoop counts waiting users only when it works out the user limit afresh, so a new one goes unseen until then. */
  recount(): void {
    if (!this.isCountDue) return;
    this.countedVersion = this.version;
    this.waitingCount = 0;
    for (const user of this.byName.values()) {
      if (user.pendingApplications > 0 && user.activeApplications <= 0) this.waitingCount += 1;
    }
  }

  private setActive(user: QueueUser | undefined, isActive: boolean): void {
    this.version += 1;
    if (!user || user.isActive === isActive) return;
    user.isActive = isActive;
    this.activeUsed = (isActive ? plus : minus)(this.activeUsed, user.used);
  }
}
