import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stack } from './stacking.ts';
import { peakMbOf } from './stay.ts';

function staysOf(containers) {
  return containers.map(([memoryMb, fromMs, toMs]) => ({ container: { memoryMb }, fromMs, toMs }));
}

test.each([
  {
    name: 'tasks stand on their AM',
    containers: [
      [384, 0, 9],
      [256, 1, 5],
      [256, 2, 5],
    ],
    last: ['640+256'],
  },
  {
    name: 'room freed at an instant is used at that instant',
    containers: [
      [1024, 0, 5],
      [256, 5, 9],
    ],
    last: ['0+256'],
  },
  {
    name: 'a gap that is too small is passed over',
    containers: [
      [128, 0, 2],
      [384, 1, 9],
      [256, 3, 9],
    ],
    last: ['512+256'],
  },
  {
    name: 'a container that fits no one gap is drawn in parts',
    containers: [
      [256, 0, 2],
      [512, 1, 9],
      [384, 3, 9],
    ],
    last: ['0+256', '768+128'],
  },
])('$name', ({ containers, last }) => {
  const { bands } = stack(staysOf(containers), 1024).at(-1);
  expect(bands.map(({ bottomMb, sizeMb }) => `${bottomMb}+${sizeMb}`)).toEqual(last);
});

test('on a node just large enough, every container gets its whole size and none overlaps another', () => {
  const container = fc.tuple(fc.integer({ min: 1, max: 8 }), fc.nat(20), fc.integer({ min: 1, max: 10 }));
  fc.assert(
    fc.property(fc.array(container, { maxLength: 30, size: 'max' }), (drawn) => {
      const stays = staysOf(drawn.map(([mb, from, length]) => [mb, from, from + length]).sort((a, b) => a[1] - b[1]));
      const heightMb = peakMbOf(stays);
      const cells = [];
      for (const { stay, bands } of stack(stays, heightMb)) {
        const rows = bands.flatMap(({ bottomMb, sizeMb }) => Array.from({ length: sizeMb }, (_, mb) => bottomMb + mb));
        expect(rows).toHaveLength(stay.container.memoryMb);
        expect(Math.max(...rows)).toBeLessThan(heightMb);
        for (let ms = stay.fromMs; ms < stay.toMs; ms++) cells.push(...rows.map((row) => `${ms},${row}`));
      }
      expect(new Set(cells).size).toBe(cells.length);
    }),
    { seed: 1 },
  );
});
