import type { Setting } from '../engine/conf/setting.ts';
import type { TimedDecision } from '../engine/decisions.ts';
import type { Evidence } from '../engine/trace.ts';
import type { ContainerSpan } from '../model/timeline.ts';

export type DecisionOf<Kind extends TimedDecision['kind']> = Extract<TimedDecision, { kind: Kind }>;

/** What the evidence says of one application. */
export class History {
  readonly decisions: readonly TimedDecision[];

  constructor(
    readonly evidence: Evidence,
    readonly applicationId: string,
  ) {
    this.decisions = evidence.decisions.filter(
      (each) => 'applicationId' in each && each.applicationId === applicationId,
    );
  }

  all<Kind extends TimedDecision['kind']>(...kinds: Kind[]): DecisionOf<Kind>[] {
    return this.decisions.filter((each): each is DecisionOf<Kind> => kinds.includes(each.kind as Kind));
  }

  latest<Kind extends TimedDecision['kind']>(...kinds: Kind[]): DecisionOf<Kind> | undefined {
    return this.all(...kinds).at(-1);
  }

  sized(role: string): DecisionOf<'sized'> | undefined {
    return this.all('sized').findLast((each) => each.role === role);
  }

  rounded(role: string): DecisionOf<'rounded'> | undefined {
    return this.all('rounded').findLast((each) => each.role === role);
  }

  /** Those that gave this kind of container its memory: the job's own, then those that rounded it. */
  memorySettings(role: string): Setting[] {
    return [...(this.sized(role)?.settings ?? []), ...(this.rounded(role)?.settings ?? [])];
  }

  coreSettings(role: string): Setting[] {
    const sized = this.sized(role);
    return sized ? [sized.coresSetting] : [];
  }

  spans(): ContainerSpan[] {
    return this.evidence.containers.filter((span) => span.applicationId === this.applicationId);
  }
}
