import type { Cancel, Clock } from '../clock.ts';
import { isOnThisMachine, portOf } from './addresses.ts';

export const ZOOKEEPER_PORT = 2181;
/** As in the sample `zoo.cfg`. A session lasts from 2 to 20 ticks, whatever its client asks for. */
const TICK_MS = 2000;
/** From the lock's release until the winner has loaded the state and serves. */
const TAKE_OVER_MS = 1000;

/** A ResourceManager in an election. */
export interface Candidate {
  /** Of the lock that it competes for. */
  readonly path: string;
  /** What it asks for. */
  readonly sessionMs: number;
  elected(): void;
  /** It has been out of touch for so long that another could have the lock. */
  cutOff(): void;
}

/** The ZooKeeper server on this machine, reduced to the lock that ResourceManagers compete for. */
export class ZooKeeper {
  isRunning = false;
  /** The live ones, in the order in which they came. */
  private readonly candidates = new Set<Candidate>();
  /** By path. One that has died keeps its lock until its session expires. */
  private readonly holders = new Map<string, Candidate>();
  private readonly timers = new Set<Cancel>();

  constructor(private readonly clock: Clock) {}

  /** Whether a list of servers names this one. A server on another host is taken to be it. */
  static isAmong(servers: string): boolean {
    return servers
      .split(',')
      .map((server) => server.trim().replace(/\/.*/, ''))
      .some((server) => !isOnThisMachine(server) || !server.includes(':') || portOf(server) === `${ZOOKEEPER_PORT}`);
  }

  /** Sessions and locks are on its disk, so whoever led before leads again. */
  start(): void {
    this.isRunning = true;
    this.cancelTimers();
    for (const holder of this.holders.values()) {
      if (this.candidates.has(holder)) this.after(TAKE_OVER_MS, () => this.candidates.has(holder) && holder.elected());
      else this.expire(holder);
    }
    this.after(TAKE_OVER_MS, () => this.elect());
  }

  stop(): void {
    this.isRunning = false;
    this.cancelTimers();
    for (const candidate of this.candidates) this.after(candidate.sessionMs, () => candidate.cutOff());
  }

  join(candidate: Candidate): void {
    this.candidates.add(candidate);
    this.elect();
  }

  /** One that says goodbye frees its lock at once. */
  leave(candidate: Candidate, how: 'stop' | 'crash'): void {
    this.candidates.delete(candidate);
    if (!this.isRunning || this.holders.get(candidate.path) !== candidate) return;
    if (how === 'stop') this.release(candidate);
    else this.expire(candidate);
  }

  private expire(holder: Candidate): void {
    const grantedMs = Math.min(Math.max(holder.sessionMs, 2 * TICK_MS), 20 * TICK_MS);
    this.after(grantedMs, () => this.release(holder));
  }

  private release({ path }: Candidate): void {
    this.holders.delete(path);
    this.after(TAKE_OVER_MS, () => this.elect());
  }

  private elect(): void {
    for (const candidate of [...this.candidates]) {
      if (!this.isRunning || this.holders.has(candidate.path)) continue;
      this.holders.set(candidate.path, candidate);
      candidate.elected();
    }
  }

  private after(delayMs: number, action: () => void): void {
    if (this.candidates.size + this.holders.size > 0) this.timers.add(this.clock.after(delayMs, action));
  }

  private cancelTimers(): void {
    for (const cancel of this.timers) cancel();
    this.timers.clear();
  }
}
