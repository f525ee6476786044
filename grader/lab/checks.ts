import { isSlipFor } from '../../steps/wording.ts';
import { LabError } from '../errors.ts';
import type { ScenarioRun } from '../scenarios.ts';
import type { Lab } from './lab.ts';

/** A scenario with its tags read. */
export interface Check {
  readonly id: string;
  readonly points: number;
  readonly needs: readonly string[];
  readonly hidden: boolean;
  readonly manual: boolean;
  readonly cluster: string | undefined;
  readonly scenario: ScenarioRun;
}

/** The checks of this part of a lab. Throws a `LabError` that lists every fault in the tags. */
export function checksOf(scenarios: readonly ScenarioRun[], lab: Pick<Lab, 'cluster' | 'clusters'>): Check[] {
  const checks = scenarios.map(checkOf);
  const faults = checks.flatMap((check, index) => {
    const { file, line } = check.scenario.where;
    return [...faultsOf(check, checks.slice(0, index)), ...clusterFaults(check, lab)].map(
      (fault) => `${file}:${line}: ${fault}`,
    );
  });
  if (faults.length > 0) throw new LabError(faults.join('\n'));
  return checks.filter(({ cluster }) => cluster === lab.cluster);
}

function checkOf(scenario: ScenarioRun): Check {
  const [points = ''] = tagValues(scenario, 'points');
  return {
    id: tagValues(scenario, 'id')[0] ?? '',
    points: /^\d+(\.\d+)?$/.test(points) ? Number(points) : Number.NaN,
    needs: tagValues(scenario, 'needs'),
    hidden: scenario.tags.includes('@hidden'),
    manual: scenario.tags.includes('@manual'),
    cluster: tagValues(scenario, 'cluster')[0],
    scenario,
  };
}

/** A check may need only earlier ones, which rules out a cycle. */
function faultsOf(check: Check, earlier: readonly Check[]): string[] {
  const { id, points, needs, hidden, scenario } = check;
  const faults: string[] = [];
  if (tagValues(scenario, 'id').length !== 1 || !/^[\w.-]+$/.test(id))
    faults.push('a scenario needs one tag such as @id:queues');
  else if (earlier.some((other) => other.id === id)) faults.push(`an earlier scenario already has @id:${id}`);
  if (tagValues(scenario, 'points').length !== 1 || Number.isNaN(points))
    faults.push('a scenario needs one tag such as @points:10');
  for (const need of needs) {
    const needed = earlier.find((other) => other.id === need);
    if (needed === undefined) faults.push(`@needs:${need} is not the id of an earlier scenario`);
    else if (needed.cluster !== check.cluster) faults.push(`@needs:${need} is a check on another cluster`);
    else if (needed.hidden && !hidden) faults.push(`@needs:${need} would show students the outcome of a hidden check`);
  }
  // A misspelt @hidden would publish the check, so a tag that is close to one of ours is refused.
  for (const tag of scenario.tags) {
    const [name = ''] = tag.split(':');
    const meant = ['@hidden', '@manual', '@engine-only', '@needs', '@cluster'].find((known) => isSlipFor(name, known));
    if (meant) faults.push(`unknown tag ${tag}; did you mean ${meant}?`);
  }
  return faults;
}

function clusterFaults({ cluster, scenario }: Check, { clusters = {} }: Pick<Lab, 'clusters'>): string[] {
  if (tagValues(scenario, 'cluster').length > 1) return ['a scenario can have only one @cluster tag'];
  if (cluster === undefined || Object.hasOwn(clusters, cluster)) return [];
  return [`@cluster:${cluster} is not among the clusters of lab.yaml (${Object.keys(clusters).join(', ') || 'none'})`];
}

function tagValues({ tags }: ScenarioRun, name: string): string[] {
  return tags.filter((tag) => tag.startsWith(`@${name}:`)).map((tag) => tag.slice(name.length + 2));
}
