import type { ContainerSpan } from '../model/timeline.ts';
import type { Clock } from './clock.ts';
import type { Decision, TimedDecision } from './decisions.ts';

/** It explains a verdict and never decides one. */
export interface Evidence {
  readonly decisions: readonly TimedDecision[];
  readonly containers: readonly ContainerSpan[];
}

/** The cluster's record of its own decisions. It outlives the daemons. */
export class Trace implements Evidence {
  readonly decisions: TimedDecision[] = [];
  readonly containers: ContainerSpan[] = [];

  constructor(private readonly clock: Clock) {}

  record(decision: Decision): void {
    this.decisions.push({ ...decision, timeMs: this.clock.nowMs });
  }

  /** Returns the call that ends the span. */
  openSpan(container: Omit<ContainerSpan, 'startMs' | 'endMs'>): () => void {
    const { containerId, applicationId, node, role, memoryMb } = container;
    const span: { -readonly [Key in keyof ContainerSpan]: ContainerSpan[Key] } = {
      containerId,
      applicationId,
      node,
      role,
      memoryMb,
      startMs: this.clock.nowMs,
      endMs: undefined,
    };
    this.containers.push(span);
    return () => {
      span.endMs ??= this.clock.nowMs;
    };
  }
}
