import type { Setting } from '../conf/setting.ts';
import { HadoopException } from '../errors.ts';
import type {
  AllocateRequest,
  AllocateResponse,
  Ask,
  FinalStatus,
  MasterSession,
} from '../framework/application-master.ts';
import { type Container, type ContainerLaunch, ExitStatus } from '../framework/container-program.ts';
import { Heartbeat } from '../heartbeat.ts';
import type { Routine } from '../process.ts';
import { NO_RESOURCE, type Resource } from '../resource.ts';
import type { Attempt } from './attempt.ts';
import { roundRequest } from './request-rules.ts';
import type { ResourceManager } from './resource-manager.ts';
import { RmContainer } from './rm-container.ts';

const SILENCE: AllocateResponse = {
  allocated: [],
  completed: [],
  unusableNodeIds: [],
  wantedBack: [],
  headroom: NO_RESOURCE,
  nodeCount: 0,
};

/**
 * The ResourceManager's end of an ApplicationMaster's line. When the attempt is killed or the ResourceManager stops,
 * the line goes dead: calls do nothing and no heartbeat comes, until the NodeManager kills the process.
 */
export class Session implements MasterSession {
  readonly maximumAllocation: Resource;
  readonly maximumSettings: readonly Setting[];
  readonly queue: string;
  readonly heartbeat: Heartbeat;
  private resume: (() => void) | undefined;
  private isDue = true;
  private isOpen: boolean;

  constructor(
    private readonly rm: ResourceManager,
    private readonly attempt: Attempt,
    heartbeatMs: number,
  ) {
    const { application } = attempt;
    this.queue = application.queue;
    ({ resource: this.maximumAllocation, settings: this.maximumSettings } = rm.maximumAllocation(application.queue));
    this.heartbeat = new Heartbeat(rm.clock, heartbeatMs, () => this.beat());
    this.isOpen = rm.isRunning && !attempt.hasEnded;
    if (!this.isOpen) {
      this.close();
      return;
    }
    attempt.session = this;
    attempt.handle('REGISTERED', rm.clock.nowMs);
    application.handle('ATTEMPT_REGISTERED', rm.clock.nowMs);
  }

  *nextHeartbeat(options?: { readonly watchHeadroom: boolean }): Routine<void> {
    if (this.isDue) this.heartbeat.wake();
    if (options?.watchHeadroom) this.rm.headroomWatchers.add(this);
    yield (_clock, resume) => {
      this.resume = resume;
      return () => {
        this.resume = undefined;
      };
    };
    this.rm.headroomWatchers.delete(this);
  }

  wake(): void {
    this.isDue = true;
    this.heartbeat.wake();
  }

  close(): void {
    this.isOpen = false;
    this.heartbeat.stop();
    this.attempt.session = undefined;
  }

  allocate({ asks = [], releases = [], progress }: AllocateRequest): AllocateResponse {
    const { rm, attempt } = this;
    if (!this.isOpen) return SILENCE;
    attempt.progress = progress;
    const rounded = this.roundAll(asks);
    for (const id of releases) {
      const container = attempt.containers.get(id);
      const status = { exitStatus: ExitStatus.ABORTED, diagnostics: 'Container released by application' };
      if (container) rm.containers.complete(container, 'RELEASED', status);
    }
    for (const ask of rounded) rm.scheduler.setAsk(attempt, ask);
    if (rounded.length > 0) rm.waits.watch(attempt);

    const { newlyAllocated: allocated, newlyCompleted: completed } = attempt;
    attempt.newlyAllocated = [];
    attempt.newlyCompleted = [];
    for (const container of allocated) container.handle('ACQUIRED');
    const unusableNodeIds = attempt.unusableNodeIds.splice(0);
    return {
      allocated,
      completed,
      unusableNodeIds,
      wantedBack: attempt.newlyWanted.splice(0).filter((id) => attempt.containers.has(id)),
      headroom: rm.scheduler.headroom(attempt),
      nodeCount: rm.nodes.runningCount,
    };
  }

  startContainer(container: Container, launch: ContainerLaunch): void {
    if (this.isOpen && container instanceof RmContainer) this.rm.containers.launch(container, launch);
  }

  stopContainer(container: Container): void {
    if (container instanceof RmContainer) container.node.agent.stopContainer(container.id);
  }

  unregister(finalStatus: FinalStatus, diagnostics: string, trackingUrl: string): void {
    if (!this.isOpen) return;
    const { attempt } = this;
    this.close();
    Object.assign(attempt, { finalStatus, trackingUrl });
    attempt.handle('UNREGISTERED', this.rm.clock.nowMs, diagnostics);
    attempt.application.handle('ATTEMPT_UNREGISTERED', this.rm.clock.nowMs);
    this.rm.noteEnd(attempt.application);
    if (attempt.application.isUnmanaged) this.rm.attempts.masterExited(attempt, { exitStatus: 0, diagnostics: '' });
  }

  private roundAll(asks: readonly Ask[]): Ask[] {
    try {
      return asks.map((ask) => ({ ...ask, resource: this.round(ask) }));
    } catch (error) {
      if (error instanceof HadoopException) this.attempt.masterDiagnostics = { text: error.message };
      throw error;
    }
  }

  private round({ resource, role }: Ask): Resource {
    const { application } = this.attempt;
    const granted = roundRequest(this.rm, resource, application.queue);
    if (!this.attempt.roles.has(role)) this.rm.noteRounding(application, role, resource, granted);
    this.attempt.roles.add(role);
    return granted;
  }

  private beat(): void {
    const { resume } = this;
    if (!resume) return;
    this.resume = undefined;
    this.isDue = false;
    resume();
  }
}

/** For a list of attempts: the one that was last woken, and the time of that heartbeat. */
const woken = new WeakMap<readonly Attempt[], { readonly attempt: Attempt; readonly beatMs: number }>();

export function wakeFirstMaster(attempts: readonly Attempt[], nowMs: number): void {
  const known = woken.get(attempts);
  if (known && known.beatMs > nowMs && known.attempt.session) return;
  let first: Attempt | undefined;
  let [beatMs, rank] = [Number.POSITIVE_INFINITY, 0];
  for (const attempt of attempts) {
    const heartbeat = attempt.session?.heartbeat;
    const nextMs = heartbeat?.nextBeatMs ?? beatMs;
    if (!heartbeat || nextMs > beatMs || (nextMs === beatMs && heartbeat.rank > rank)) continue;
    [first, beatMs, rank] = [attempt, nextMs, heartbeat.rank];
  }
  first?.session?.wake();
  if (first) woken.set(attempts, { attempt: first, beatMs });
}
