import type { ExplainedWait } from '../scheduler/scheduler.ts';
import type { Attempt } from './attempt.ts';
import type { ResourceManager } from './resource-manager.ts';

/** Shorter waits are the ordinary rhythm of heartbeats. */
const PATIENCE_MS = 5000;

/** Writes to the trace why an application waits, when it has waited a while and whenever the reason changes. */
export class WaitRecorder {
  private readonly states = new Map<Attempt, { sinceMs: number; isTimed: boolean; recorded?: string }>();

  constructor(private readonly rm: ResourceManager) {}

  watch(attempt: Attempt): void {
    const state = this.states.get(attempt) ?? { sinceMs: this.rm.clock.nowMs, isTimed: false };
    this.states.set(attempt, state);
    if (state.isTimed) return;
    state.isTimed = true;
    this.rm.after(PATIENCE_MS, () => {
      state.isTimed = false;
      if (!this.states.has(attempt)) return;
      if (this.rm.clock.nowMs - state.sinceMs >= PATIENCE_MS) this.look(attempt);
      else if (attempt.asks.length > 0) this.watch(attempt);
    });
  }

  progressed(attempt: Attempt): void {
    const state = this.states.get(attempt);
    if (state) state.sinceMs = this.rm.clock.nowMs;
    this.record(attempt, undefined);
    if (attempt.asks.length > 0) this.watch(attempt);
  }

  forget(attempt: Attempt): void {
    this.states.delete(attempt);
  }

  /** Brings the trace up to date, for one application or for all. */
  look(only?: Attempt): void {
    for (const attempt of only ? [only] : this.states.keys())
      this.record(attempt, this.rm.scheduler.whyWaiting(attempt));
  }

  private record(attempt: Attempt, explained: ExplainedWait | undefined): void {
    const state = this.states.get(attempt);
    const fingerprint = explained && JSON.stringify(explained.wait);
    if (!state || state.recorded === fingerprint) return;
    state.recorded = fingerprint;
    const applicationId = attempt.application.id;
    const { trace, minimumSettings } = this.rm;
    if (explained) {
      const { wait } = explained;
      const settings = [...explained.settings, ...('step' in wait ? minimumSettings.slice(0, 1) : [])];
      trace.record({ kind: 'waiting', applicationId, wait, settings });
    } else trace.record({ kind: 'proceeding', applicationId, settings: [] });
  }
}
