import { expect, test } from 'vitest';
import { presentQueues } from './queues.ts';
import { aQueue, times } from './testing/builders.ts';
import { nestedQueues } from './testing/extremes.ts';

test('each queue follows its parent, and a line passes by only while a sibling is still to come', () => {
  const root = aQueue('root', 100, [
    aQueue('root.a', 50, [aQueue('root.a.x', 50), aQueue('root.a.y', 50)]),
    aQueue('root.b', 50, [aQueue('root.b.x', 100)]),
  ]);
  expect(presentQueues(root).rows.map(({ pathPrefix, label, guides }) => [pathPrefix, label, ...guides])).toEqual([
    ['', 'root'],
    ['root.', 'a', 'branch'],
    ['root.a.', 'x', 'through', 'branch'],
    ['root.a.', 'y', 'through', 'last-branch'],
    ['root.', 'b', 'last-branch'],
    ['root.b.', 'x', 'blank', 'last-branch'],
  ]);
});

test('a queue too deep to indent shows its path', () => {
  const deepest = presentQueues(nestedQueues.queues).rows.at(-1);
  expect(deepest.guides).toHaveLength(6);
  expect(deepest.label).toBe(deepest.queue.path);
});

test('a cluster without memory has empty bars', () => {
  const [root] = presentQueues(aQueue('root', 100, [], { guaranteedMb: 0, maximumMb: 0 })).rows;
  expect(root).toMatchObject({ guaranteed: 0, maximum: 0 });
});

test('queues past the hundredth are counted', () => {
  const leaves = times(500, (index) => aQueue(`root.q${index}`, 0.2));
  const { rows, omitted } = presentQueues(aQueue('root', 100, leaves));
  expect([rows.length, omitted]).toEqual([100, 401]);
});
