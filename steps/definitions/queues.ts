import { whyNoQueue } from '../causes/queue.ts';
import { whereSet } from '../causes/scheduler-file.ts';
import { namesQueue } from '../queue-names.ts';
import { childrenOf, descendantsOf, readRootQueue } from '../rest.ts';
import { topic } from '../vocabulary.ts';
import { code, codeList } from '../wording.ts';
import type { LabWorld } from '../world.ts';

const step = topic('Queues');

const DEFAULT_QUEUE = `Then the scheduler has the queue root.default
  And that queue is a leaf
  And that queue has a share above 10%`;

step({
  text: 'the scheduler has the queue {queue}',
  means: 'The running scheduler has it, or had when the student stopped the ResourceManager.',
  example: DEFAULT_QUEUE,
  run: expectQueue,
});
step({
  text: 'that queue is a leaf',
  means: 'It has no children.',
  example: DEFAULT_QUEUE,
  run: expectLeaf,
});
step({
  text: 'that queue has a share above {percent}',
  means: 'Its share of the whole cluster is larger.',
  example: DEFAULT_QUEUE,
  run: expectShare,
});

async function expectQueue(this: LabWorld, name: string): Promise<void> {
  const root = this.probe ? await readRootQueue(this.probe) : this.work.rootQueue;
  const queues = root ? descendantsOf(root) : [];
  this.queue = queues.find(({ queuePath }) => namesQueue(name, queuePath));
  if (this.queue) return;
  const paths = queues.map(({ queuePath }) => queuePath);
  const found = root ? `The scheduler has only ${codeList(paths)}.` : 'No ResourceManager is running.';
  this.fail(
    `The running scheduler has the queue ${code(name)}.`,
    await whyNoQueue(this.work, this.cluster, name, found),
  );
}

async function expectLeaf(this: LabWorld): Promise<void> {
  const { queuePath } = this.thatQueue;
  const children = childrenOf(this.thatQueue).map(({ queueName }) => queueName);
  if (children.length === 0) return;
  this.fail(`${code(queuePath)} is a leaf queue.`, {
    found: `It is the parent of ${codeList(children)}.`,
    where: await whereSet(this.cluster, queuePath, 'queues'),
    why: 'A queue that lists children is a parent, and only a leaf can take jobs.',
    next: 'Decide where in the tree those children belong.',
  });
}

async function expectShare(this: LabWorld, percent: number): Promise<void> {
  const { queuePath, absoluteCapacity = 0 } = this.thatQueue;
  if (absoluteCapacity > percent) return;
  const where = await whereSet(this.cluster, queuePath, 'capacity');
  const key = code(`yarn.scheduler.capacity.${queuePath}.capacity`);
  this.fail(`${code(queuePath)} has more than ${percent}% of the cluster.`, {
    found: `It has ${Number(absoluteCapacity.toFixed(2))}%.`,
    where,
    why:
      where.line === undefined
        ? `No property is named exactly ${key}, and a queue without a capacity gets none.`
        : "A queue's share of the cluster is its capacity times its parent's share.",
    next: 'Give the queue a larger capacity. The children of one parent must still add up to 100.',
  });
}
