import { formatJavaFloat } from '../../conf/java-numbers.ts';
import { formatResource, NO_RESOURCE, plus } from '../../resource.ts';
import type { Arithmetic } from '../arithmetic.ts';
import type { QueueCapacity } from './queue-capacity.ts';
import { ioException } from './queue-settings.ts';
import type { QueueSpec } from './queue-spec.ts';

/** Shares may miss 100% by this much, so 33.33 three times is accepted and 33.3 three times is not. */
const PRECISION = Math.fround(0.0005);

/** Throws unless the capacities of a parent's children are of one kind and add up. */
export function checkChildren(parent: QueueSpec, children: readonly QueueSpec[], math: Arithmetic): void {
  const blame = [...children.map((child) => child.settings.own('capacity')), parent.settings.own('queues')];
  const { mode, mixture } = modeOf(children);
  if (mixture !== undefined) {
    const problem = 'have children queue used mixed of  weight mode, percentage and absolute mode';
    const message = `Parent queue '${parent.path}' ${problem}, it is not allowed, please double check, details:`;
    throw ioException(message + mixture, blame);
  }
  const own = parent.capacity;
  if ((mode === 'absolute') !== (own.mode === 'absolute') && parent.path !== 'root') {
    const rule =
      'When absolute minResource is used, we must make sure both parent and child all use absolute minResource';
    throw ioException(`Parent=${parent.path}: ${rule}`, blame);
  }
  const wanted = children.reduce((sum, child) => plus(sum, child.capacity.minimum), NO_RESOURCE);
  if (own.minimum !== NO_RESOURCE && math.exceeds(wanted, own.minimum)) {
    const sizes = `${formatResource(own.minimum)} is less than to its children:${formatResource(wanted)}`;
    throw ioException(`Parent Queues capacity: ${sizes} for queue:${parent.name}`, blame);
  }
  if (mode !== 'percentage') return;
  const sum = children.reduce((total, child) => Math.fround(total + child.capacity.share), 0);
  const problem = problemWithSum(parent, sum);
  if (problem === undefined) return;
  const message = `Illegal capacity sum of ${formatJavaFloat(sum)} for children of queue ${parent.name} for label=.`;
  throw ioException(`${message} ${problem}`, blame);
}

function problemWithSum(parent: QueueSpec, sum: number): string | undefined {
  const isWhole = !(Math.abs(Math.fround(1 - sum)) > PRECISION);
  if (!isWhole && sum > PRECISION) return 'It should be either 0 or 1.0';
  const { capacity, settings } = parent;
  if (capacity.mode !== 'percentage' || settings.conf.boolean(settings.key('allow-zero-capacity-sum')))
    return undefined;
  if (isWhole && capacity.share <= 0) {
    return `queue=${parent.name} has zero capacity, but childqueues have positive capacities`;
  }
  if (!isWhole && capacity.share > PRECISION) {
    return "It is set to 0, but parent percent != 0, and doesn't allow children capacity to set to 0";
  }
  return undefined;
}

/**
 * Hadoop's test for a mixture depends on the order: a percentage is forgotten when an absolute sibling follows it,
 * and once one is seen, every later sibling is described as a percentage too. A share of 0 goes with any mode.
 */
function modeOf(children: readonly QueueSpec[]): { mode: QueueCapacity['mode']; mixture?: string } {
  const seen = new Set<QueueCapacity['mode']>();
  let details = '';
  for (const { path, capacity } of children) {
    if (capacity.mode !== 'percentage' || capacity.share > 0) seen.add(capacity.mode);
    if (capacity.mode === 'absolute') seen.delete('percentage');
    if (capacity.mode !== 'percentage') details += `{Queue=${path}, label= uses ${capacity.mode} mode}. `;
    if (seen.has('percentage')) details += `{Queue=${path}, label= uses percentage mode}. `;
  }
  return { mode: [...seen][0] ?? 'percentage', mixture: seen.size > 1 ? details : undefined };
}
