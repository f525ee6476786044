import type { Configuration } from '../conf/configuration.ts';
import { addressOf, isHaEnabled, portOf, type Service, targetsOf } from './addresses.ts';

const RM = 'yarn.resourcemanager';
/** Without high availability, each call tries to connect this often, a second apart. */
export const CONNECT_TRIES = 10;

/** How a client, a NodeManager or an ApplicationMaster goes on calling a ResourceManager that does not answer. */
export class RetryPolicy {
  private readonly intervalMs: number;
  /** Infinite for -1. */
  readonly patienceMs: number;

  constructor(private readonly conf: Configuration) {
    const maxWaitMs = conf.long(`${RM}.connect.max-wait.ms`);
    this.intervalMs = Math.max(1, conf.long(`${RM}.connect.retry-interval.ms`));
    this.patienceMs = maxWaitMs < 0 ? Number.POSITIVE_INFINITY : maxWaitMs;
  }

  get maxFailovers(): number {
    const given = this.conf.int('yarn.client.failover-max-attempts', -1);
    return given >= 0 ? given : Math.trunc(this.patienceMs / this.firstPauseMs);
  }

  /** The first failover is at once. Hadoop multiplies each later pause by a random figure from 0.5 to 1.5. */
  pauseMs(failovers: number): number {
    const longestMs = Math.max(1, this.conf.long('yarn.client.failover-sleep-max-ms', this.intervalMs));
    return failovers === 0 ? 0 : Math.min(this.firstPauseMs * 2 ** failovers, longestMs);
  }

  /**
   * How long from now a caller will take to find the active ResourceManager, whose conf is `active`.
   * `elsewhere`: it never calls that address. `given-up`: it stopped calling before this one came.
   */
  delayUntilFound(service: Service, outage: Outage, active: Configuration): number | 'elsewhere' | 'given-up' {
    const ports = targetsOf(this.conf, service).map(({ address }) => portOf(address));
    const wanted = portOf(addressOf(active, service));
    if (!ports.includes(wanted)) return 'elsewhere';
    if (!isHaEnabled(this.conf)) return this.delayOnOneAddress(outage);
    const { maxFailovers } = this;
    const first = Math.max(0, ports.indexOf(portOf(outage.lastKnown && addressOf(outage.lastKnown, service))));
    for (let failovers = 0, triedMs = 0; failovers <= maxFailovers; triedMs += this.pauseMs(failovers++)) {
      const isHit = ports[(first + failovers) % ports.length] === wanted && triedMs >= outage.durationMs;
      if (isHit) return triedMs - outage.durationMs;
      // So many tries come so close together that the next one is as good as now.
      if (failovers > 10_000) return outage.durationMs > this.patienceMs ? 'given-up' : 0;
    }
    return 'given-up';
  }

  /** A call on a connection that has been cut fails at once, and is followed by a whole pause. */
  private delayOnOneAddress({ durationMs, lastKnown }: Outage): number | 'given-up' {
    const triesMs = CONNECT_TRIES * 1000;
    const roundMs = triesMs + this.intervalMs;
    const sinceFirstTryMs = durationMs - (lastKnown ? this.intervalMs : 0);
    if (sinceFirstTryMs < 0) return -sinceFirstTryMs;
    // Hadoop turns the longest wait into a number of rounds, leaving out the time that the tries take.
    if (sinceFirstTryMs > (this.patienceMs / this.intervalMs) * roundMs + triesMs) return 'given-up';
    const intoRoundMs = sinceFirstTryMs % roundMs;
    return intoRoundMs <= triesMs ? 0 : roundMs - intoRoundMs;
  }

  private get firstPauseMs(): number {
    return Math.max(1, this.conf.long('yarn.client.failover-sleep-base-ms', this.intervalMs));
  }
}

/** A time in which a caller has had no ResourceManager. */
export interface Outage {
  readonly durationMs: number;
  /** The conf of the one that it had before, if any. */
  readonly lastKnown: Configuration | undefined;
}
