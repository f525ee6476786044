import type { Configuration } from '../../conf/configuration.ts';
import type { ContainerContext } from '../../framework/container-program.ts';
import { type Log, syslog } from '../syslog.ts';

const ENABLED = 'yarn.app.mapreduce.am.job.node-blacklisting.enable';
const IGNORE_PERCENT = 'yarn.app.mapreduce.am.job.node-blacklisting.ignore-threshold-node-percent';
const MAX_FAILURES = 'mapreduce.job.maxtaskfailures.per.tracker';

/** The hosts on which too many of a job's attempts have failed. A list that covers much of the cluster is ignored. */
export class Blacklist {
  private readonly failures = new Map<string, number>();
  private readonly hosts: string[] = [];
  private isIgnored = false;
  private sentCount = 0;
  private readonly maxFailures: number;
  private readonly ignorePercent: number;
  private readonly log: Log;

  constructor(
    private readonly context: ContainerContext,
    private readonly conf: Configuration,
  ) {
    this.maxFailures = conf.boolean(ENABLED, true) ? conf.int(MAX_FAILURES, 3) : Number.POSITIVE_INFINITY;
    this.ignorePercent = conf.int(IGNORE_PERCENT, 33);
    const logger = 'mapreduce.v2.app.rm.RMContainerRequestor';
    this.log = syslog(context, { logger, thread: 'RMCommunicator Allocator' });
  }

  get isEmpty(): boolean {
    return this.hosts.length === 0;
  }

  /** Whether the ResourceManager has another list. */
  get hasNews(): boolean {
    return this.sentCount !== this.inForce.length;
  }

  excludes(host: string): boolean {
    return this.inForce.includes(host);
  }

  failedOn(host: string): void {
    if (this.hosts.includes(host)) return;
    const failures = (this.failures.get(host) ?? 0) + 1;
    this.failures.set(host, failures);
    this.log(`${failures} failures on node ${host}`);
    if (failures < this.maxFailures) return;
    this.hosts.push(host);
    this.log(`Blacklisted host ${host}`);
    if (this.isIgnored) return;
    const { trace, container } = this.context;
    const settings = [this.conf.setting(MAX_FAILURES)];
    trace.record({ kind: 'host-blacklisted', applicationId: container.applicationId, host, failures, settings });
  }

  /** Undefined if there is nothing new. */
  send(): readonly string[] | undefined {
    if (!this.hasNews) return undefined;
    this.sentCount = this.inForce.length;
    return [...this.inForce];
  }

  /** After each heartbeat. So even on one node, a list is in force until the next one. */
  review(nodeCount: number): void {
    if (this.ignorePercent === -1 || nodeCount === 0) return;
    const hostCount = this.hosts.length;
    const percent = Math.trunc(Math.fround(Math.fround(hostCount / nodeCount) * 100));
    const isIgnored = percent >= this.ignorePercent;
    if (isIgnored === this.isIgnored) return;
    this.isIgnored = isIgnored;
    this.log(`Ignore blacklisting set to ${isIgnored}. Known: ${nodeCount}, Blacklisted: ${hostCount}, ${percent}%`);
    if (!isIgnored || hostCount === 0) return;
    const { trace, container } = this.context;
    const figures = { hostCount, nodeCount, limitPercent: this.ignorePercent };
    const settings = [this.conf.setting(IGNORE_PERCENT)];
    trace.record({ kind: 'blacklist-ignored', applicationId: container.applicationId, ...figures, settings });
  }

  private get inForce(): readonly string[] {
    return this.isIgnored ? [] : this.hosts;
  }
}
