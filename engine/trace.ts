import type { ContainerSpan } from '../model/timeline.ts';
import type { Clock } from './clock.ts';
import type { Decision, TimedDecision } from './decisions.ts';
import type { Container } from './framework/container-program.ts';

/** It explains a verdict and never decides one. */
export interface Evidence {
  readonly decisions: readonly TimedDecision[];
  readonly containers: readonly ContainerSpan[];
}

/** Whoever opened a span ends it. */
export interface OpenSpan {
  endMs: number | undefined;
  isPreempted?: boolean;
}

/** The cluster's record of its own decisions. It outlives the daemons. */
export class Trace implements Evidence {
  readonly decisions: TimedDecision[] = [];
  readonly containers: ContainerSpan[] = [];

  constructor(private readonly clock: Clock) {}

  record(decision: Decision): void {
    this.decisions.push({ ...decision, timeMs: this.clock.nowMs });
  }

  openSpan(
    { id: containerId, applicationId, nodeId: node, resource: { memoryMb } }: Container,
    role: string,
  ): OpenSpan {
    const span = {
      containerId,
      applicationId,
      node,
      role,
      memoryMb,
      startMs: this.clock.nowMs,
      endMs: undefined,
    };
    this.containers.push(span);
    return span;
  }
}
