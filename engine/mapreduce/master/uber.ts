import type { Cancel } from '../../clock.ts';
import type { Configuration } from '../../conf/configuration.ts';
import type { MasterContext, MasterSession } from '../../framework/application-master.ts';
import { sizeBytes } from '../../hdfs/file-layout.ts';
import { type Routine, spawn } from '../../process.ts';
import type { UberLimit } from '../decisions.ts';
import type { SubmittedJob } from '../submitted-job.ts';
import { syslog } from '../syslog.ts';
import type { TaskAttempt } from '../task/task-attempt.ts';
import type { Allocator, AllocatorClient } from './allocator.ts';

const UBER = 'mapreduce.job.ubertask';
export const UBER_ENABLED = `${UBER}.enable`;
const AM = 'yarn.app.mapreduce.am.resource';

interface JobSize {
  readonly maps: number;
  readonly reduces: number;
  readonly inputBytes: number;
}

export function exceededUberLimits(conf: Configuration, { maps, reduces, inputBytes }: JobSize): UberLimit[] {
  const limitOf = (
    what: UberLimit['what'],
    needed: number,
    key: string,
    limit: number = conf.long(key),
  ): UberLimit => ({ what, needed, limit, keys: [key] });
  // A task's size counts as it is set, so one that is left to follow from the heap always fits.
  const sizeOf = (what: UberLimit['what'], name: string, masterKey: string): UberLimit => {
    const keys = (reduces > 0 ? ['map', 'reduce'] : ['map']).map((type) => `mapreduce.${type}.${name}`);
    return { ...limitOf(what, Math.max(...keys.map((key) => conf.long(key))), masterKey), keys: [...keys, masterKey] };
  };
  const bytesKey = conf.get(`${UBER}.maxbytes`) === undefined ? 'dfs.blocksize' : `${UBER}.maxbytes`;
  return [
    limitOf('maps', maps, `${UBER}.maxmaps`),
    limitOf('reduces', reduces, `${UBER}.maxreduces`),
    limitOf('input', inputBytes, bytesKey, conf.long(`${UBER}.maxbytes`, sizeBytes(conf, 'dfs.blocksize'))),
    sizeOf('CPU', 'cpu.vcores', `${AM}.cpu-vcores`),
    sizeOf('RAM', 'memory.mb', `${AM}.mb`),
  ].filter(({ needed, limit }) => needed > limit);
}

/** Whether the job is small enough to run inside its ApplicationMaster. Logs and records the reasons. */
export function decideUber({ id, job: { conf }, splits, reduces }: SubmittedJob, context: MasterContext): boolean {
  const inputBytes = splits.reduce((total, split) => total + split.lengthBytes, 0);
  const exceeded = exceededUberLimits(conf, { maps: splits.length, reduces, inputBytes });
  const isEnabled = conf.boolean(UBER_ENABLED);
  const isUber = isEnabled && exceeded.length === 0;
  const reasons = exceeded.map(({ what }) => ` too ${what.endsWith('s') ? 'many' : 'much'} ${what};`);
  syslog(context, { logger: 'mapreduce.v2.app.job.impl.JobImpl' })(
    isUber
      ? `Uberizing job ${id}: ${splits.length}m+${reduces}r tasks (${inputBytes} input bytes) will run sequentially on single node.`
      : `Not uberizing ${id} because:${isEnabled ? '' : ' not enabled;'}${reasons.join('')}`,
  );
  if (isEnabled) {
    const settings = [...exceeded.flatMap(({ keys }) => keys), UBER_ENABLED].map((key) => conf.setting(key));
    context.trace.record({ kind: 'uber', applicationId: context.container.applicationId, exceeded, settings });
  }
  return isUber;
}

/** Runs the attempts one after another, maps first, and asks the ResourceManager for nothing. */
export class UberAllocator implements Allocator {
  private readonly waiting: TaskAttempt[] = [];
  private running: { readonly attempt: TaskAttempt; readonly cancel: Cancel } | undefined;

  constructor(
    private readonly context: MasterContext,
    private readonly session: MasterSession,
    private readonly job: AllocatorClient,
  ) {}

  request(attempt: TaskAttempt): void {
    this.waiting[attempt.task.attemptCount > 1 && attempt.task.type === 'map' ? 'unshift' : 'push'](attempt);
    this.runNext();
  }

  cancel(attempt: TaskAttempt): void {
    if (this.running?.attempt !== attempt) return;
    this.running.cancel();
    this.running = undefined;
  }

  failedOn(): void {
    // There is no other host to go to.
  }

  reschedule(): void {
    this.session.wake();
  }

  *heartbeat(): Routine<void> {
    yield* this.session.nextHeartbeat();
    this.session.allocate({ progress: this.job.overallProgress() });
  }

  stop(): void {
    this.waiting.length = 0;
    this.running?.cancel();
  }

  private runNext(): void {
    const attempt = this.running ? undefined : this.waiting.shift();
    if (!attempt) return;
    const cancel = spawn(this.context.clock, this.job.runHere(attempt), () => {
      this.running = undefined;
      this.runNext();
    });
    this.running = { attempt, cancel };
  }
}
