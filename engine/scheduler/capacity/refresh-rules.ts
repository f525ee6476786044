import type { Setting } from '../../conf/setting.ts';
import type { HadoopException } from '../../errors.ts';
import { illegalArgument } from '../../errors.ts';
import { inJavaHashOrder } from '../../java-hash-order.ts';
import { fitsIn, formatResource } from '../../resource.ts';
import type { Queue } from './queue.ts';
import { ioException, QueueSettings } from './queue-settings.ts';
import type { QueueSpec } from './queue-spec.ts';
import type { QueueState } from './queue-state.ts';
import { checkChildren } from './sibling-rules.ts';

// A hierarchy that would be fine at start-up may still not replace the running one.

/** Throws what Hadoop finds before it touches the running queues. */
export function checkShapes(root: Queue, next: QueueSpec): void {
  const specs = new Map(flatten(next).map((spec) => [spec.path, spec]));
  const queues = new Map(childrenFirst(root).map((queue) => [queue.path, queue]));
  // With several faults, this order decides which one Hadoop names.
  for (const path of inJavaHashOrder([...queues.keys()])) checkShape(queues.get(path) as Queue, specs.get(path), next);
}

export function haveSameQueues(a: QueueSpec, b: QueueSpec): boolean {
  const paths = (root: QueueSpec): string =>
    JSON.stringify(
      flatten(root)
        .map(({ path }) => path)
        .sort(),
    );
  return paths(a) === paths(b);
}

/** Hadoop undoes a refresh by refreshing to the old conf, which fails in turn if a queue was added meanwhile. */
export function failureToUndo(
  before: QueueSpec,
  applied: QueueSpec,
  cause: HadoopException,
): HadoopException | undefined {
  const old = new Set(flatten(before).map(({ path }) => path));
  const added = flatten(applied).filter(({ path, state }) => !old.has(path) && state.initial === 'RUNNING');
  const [path] = inJavaHashOrder(added.map((spec) => spec.path));
  return path === undefined ? undefined : cannotDelete(path, 'RUNNING', cause.settings);
}

function notStopped(state: QueueState): string {
  return `not yet in stopped state. Current State : ${state}`;
}

function cannotDelete(path: string, state: QueueState, blame: readonly Setting[]): HadoopException {
  return ioException(
    `${path} cannot be deleted from the capacity scheduler configuration, as the queue is ${notStopped(state)}`,
    blame,
  );
}

function flatten(spec: QueueSpec): QueueSpec[] {
  return [spec, ...spec.children.flatMap(flatten)];
}

function childrenFirst(queue: Queue): Queue[] {
  return [...queue.children.flatMap(childrenFirst), queue];
}

/** Only a stopped queue may go or become a parent. Marking it STOPPED in the same edit is enough. */
function checkShape(queue: Queue, spec: QueueSpec | undefined, next: QueueSpec): void {
  if (queue.state === 'STOPPED') return;
  const { conf } = next.settings;
  if (!spec && new QueueSettings(conf, queue.path).own('state').value !== 'STOPPED') {
    throw cannotDelete(queue.path, queue.state, [new QueueSettings(conf, queue.parent?.path ?? 'root').own('queues')]);
  }
  if (spec && queue.spec.leaf && !spec.leaf && spec.state.initial !== 'STOPPED') {
    const message = `Can not convert the leaf queue: ${queue.path} to parent queue since it is ${notStopped(queue.state)}`;
    throw ioException(message, [spec.settings.own('queues')]);
  }
}

/** Starts and stops queues, and throws what Hadoop finds only on the way. The states that it has set by then stay. */
export function changeStates(queue: Queue, spec: QueueSpec): void {
  if (!queue.spec.leaf !== !spec.leaf) return;
  const [before, after] = [queue.spec.maximumAllocation, spec.maximumAllocation];
  if (spec.leaf && !fitsIn(before.resource, after.resource)) {
    throw ioException(
      `Trying to reinitialize ${queue.path} the maximum allocation size can not be decreased! ` +
        `Current setting: ${formatResource(before.resource)}, trying to set it to: ${formatResource(after.resource)}`,
      after.settings,
    );
  }
  if (
    spec.state.written === 'RUNNING' &&
    queue.state !== 'RUNNING' &&
    queue.parent &&
    queue.parent.state !== 'RUNNING'
  ) {
    const message = `The parent Queue:${queue.parent.path} is not running. Please activate the parent queue first`;
    throw illegalArgument(message, [spec.settings.own('state')]);
  }
  queue.takeState(spec);
  const specs = new Map(spec.children.map((child) => [child.path, child]));
  const existing = new Map(queue.children.map((child) => [child.path, child]));
  const children = inJavaHashOrder([...specs.keys()]).map((path) => specs.get(path) as QueueSpec);
  for (const child of children) {
    const running = existing.get(child.path);
    if (running) changeStates(running, child);
  }
  // The second look is in another order and counts a name once, so it can fail where the first passed.
  if (!spec.leaf) checkChildren(spec, children, queue.math);
}
