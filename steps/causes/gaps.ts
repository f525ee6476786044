import type { Evidence } from '../../cluster/port.ts';
import { whereOf } from '../../explain/explanation.ts';
import type { Notice } from '../../model/finding.ts';
import type { Cause } from '../verdict.ts';

/** Settings that change who gets a container, and when. */
const SCHEDULING =
  /^yarn\.(scheduler\.|resource-types|node-labels\.enabled|resourcemanager\.(scheduler\.monitor|placement-constraints|opportunistic|reservation-system\.enable|resource-profiles))/;

export interface Gap extends Notice {
  /** With it, what the scheduler did here may not be what Hadoop's would do. */
  readonly bearsOnScheduling: boolean;
}

/** Without a setting's value: reports end up in CI logs, and in production it can be a secret. */
export function gapText(what: string): string {
  return `yarnlab does not model ${what.replace(/^(the setting \S+) = .*/s, '$1')}.`;
}

/** What a cluster met and could not act on as Hadoop would. */
export function gapsOf({ decisions }: Evidence): Gap[] {
  return decisions
    .filter((decision) => decision.kind === 'not-modelled')
    .map(({ what, settings, applicationId }) => ({
      message: gapText(what),
      where: whereOf(settings),
      bearsOnScheduling:
        applicationId === undefined && (settings.length === 0 || settings.some(({ key }) => SCHEDULING.test(key))),
    }));
}

/** Why what the scheduler did on this cluster decides nothing, if that is so. */
export function schedulingDoubt(evidence: Evidence, found: string): Cause | undefined {
  const gap = gapsOf(evidence).find(({ bearsOnScheduling }) => bearsOnScheduling);
  return (
    gap && {
      found,
      where: gap.where,
      why: gap.message,
      next: 'Real Hadoop decides it: try `--hadoop`.',
      isOurLimit: true,
    }
  );
}
