import type { FinalStatus } from '../framework/application-master.ts';
import type { ContainerStatus } from '../framework/container-program.ts';
import type { Heartbeat } from '../heartbeat.ts';
import { attemptIdOf } from '../ids.ts';
import { type Lifecycle, transition } from '../lifecycle.ts';
import { diagnosticsTime } from '../log-time.ts';
import type { Resource } from '../resource.ts';
import { Demand } from '../scheduler/demand.ts';
import type { Application } from './application.ts';
import type { RmContainer } from './rm-container.ts';
import type { RmNode } from './rm-node.ts';

type AttemptState = 'SCHEDULED' | 'ALLOCATED' | 'LAUNCHED' | 'RUNNING' | 'FINISHING' | 'FINISHED' | 'FAILED' | 'KILLED';

type AttemptEvent = 'CONTAINER_ALLOCATED' | 'LAUNCHED' | 'REGISTERED' | 'UNREGISTERED' | 'CONTAINER_FINISHED' | 'KILL';

const endings = { CONTAINER_FINISHED: 'FAILED', KILL: 'KILLED' } as const;

const lifecycle: Lifecycle<AttemptState, AttemptEvent> = {
  // An unmanaged ApplicationMaster needs no container.
  SCHEDULED: { CONTAINER_ALLOCATED: 'ALLOCATED', LAUNCHED: 'LAUNCHED', KILL: 'KILLED' },
  ALLOCATED: { LAUNCHED: 'LAUNCHED', ...endings },
  LAUNCHED: { REGISTERED: 'RUNNING', ...endings },
  // An ApplicationMaster that exits without unregistering has failed, whatever its exit code.
  RUNNING: { UNREGISTERED: 'FINISHING', ...endings },
  FINISHING: { CONTAINER_FINISHED: 'FINISHED' },
  FINISHED: {},
  FAILED: {},
  KILLED: {},
};

const LAUNCH_DIAGNOSTICS: Partial<Record<AttemptState, string>> = {
  ALLOCATED: 'Scheduler has assigned a container for AM, waiting for AM container to be launched',
  LAUNCHED: 'AM container is launched, waiting for AM container to Register with RM',
  RUNNING: '',
};

/** One run of an application's ApplicationMaster. It is also what the scheduler schedules. */
export class Attempt extends Demand {
  readonly id: string;
  state: AttemptState = 'SCHEDULED';
  finishedMs = 0;
  /** It stays here after it has ended. */
  master: RmContainer | undefined;
  readonly containers = new Map<string, RmContainer>();
  /** The kinds of work that it has asked for. */
  readonly roles = new Set<string>();
  /** Where it has launched containers. */
  readonly nodes = new Set<RmNode>();
  /** What the ApplicationMaster will hear of at its next heartbeat. */
  newlyAllocated: RmContainer[] = [];
  newlyCompleted: ContainerStatus[] = [];
  /** Ids of the containers that the scheduler has come to want back. */
  readonly newlyWanted: string[] = [];
  readonly preempted: { readonly resource: Resource; readonly heldMs: number; readonly isMaster: boolean }[] = [];
  /** Nodes that it has run on and that have gone, until its ApplicationMaster hears of them. */
  readonly unusableNodeIds: string[] = [];
  /** Set while an ApplicationMaster is registered. */
  session: { readonly heartbeat: Heartbeat; wake(): void; close(): void } | undefined;
  progress = 0;
  finalStatus: FinalStatus | undefined;
  trackingUrl: string | undefined;
  /** The cluster was at fault, so this attempt is not held against the application. */
  isExcused = false;
  /** Resource times milliseconds, over the containers that have ended. */
  readonly spent = { memoryMbMs: 0, vcoreMs: 0 };
  private finalDiagnostics = '';

  constructor(
    override readonly application: Application,
    /** Counted from 1. */
    readonly number: number,
    readonly startedMs: number,
    startOrder: number,
  ) {
    super(application, application.masterResource, startOrder);
    this.id = attemptIdOf(application.id, number);
  }

  get hasEnded(): boolean {
    return this.finishedMs > 0;
  }

  get diagnostics(): string {
    const { text, timeMs } = this.masterDiagnostics;
    return this.finalDiagnostics || (text && timeMs ? `[${diagnosticsTime(timeMs)}] ${text}` : text);
  }

  /** Whole MB-seconds and core-seconds, live containers included. */
  usage(nowMs: number): { readonly memorySeconds: number; readonly vcoreSeconds: number } {
    let { memoryMbMs, vcoreMs } = this.spent;
    for (const { resource, createdMs } of this.containers.values()) {
      memoryMbMs += resource.memoryMb * (nowMs - createdMs);
      vcoreMs += resource.vcores * (nowMs - createdMs);
    }
    return { memorySeconds: Math.trunc(memoryMbMs / 1000), vcoreSeconds: Math.trunc(vcoreMs / 1000) };
  }

  handle(event: AttemptEvent, nowMs: number, diagnostics: string = ''): void {
    const wasLaunched = this.state !== 'SCHEDULED' && this.state !== 'ALLOCATED';
    this.state = transition(lifecycle, this.state, event);
    this.finalDiagnostics += diagnostics;
    const text = LAUNCH_DIAGNOSTICS[this.state];
    if (text !== undefined) this.masterDiagnostics = { text, timeMs: nowMs };
    if (event === 'CONTAINER_FINISHED' || event === 'KILL') this.finishedMs = nowMs;
    if (wasLaunched && (this.hasEnded || event === 'UNREGISTERED')) this.progress = 1;
  }
}
