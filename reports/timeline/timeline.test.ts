import { expect, test } from 'vitest';
import { aTimeline, times } from '../testing/builders.ts';
import { crowded, hoursBesideSeconds } from '../testing/extremes.ts';
import { PI } from '../testing/yarn-basics.ts';
import { presentTimeline } from './timeline.ts';

function chartOf(containers) {
  return presentTimeline(aTimeline([{ containers }])).charts[0];
}

test('a block is placed by its time and its memory', () => {
  const [master, map] = chartOf([
    ['ApplicationMaster', 384, 0, 38],
    ['map', 256, 10, 30],
  ]).blocks;
  expect(master).toMatchObject({ x: 0, y: 0.625, height: 0.375, isMaster: true });
  expect(map).toMatchObject({ x: 0.25, width: 0.5, y: 0.375, height: 0.25, isMaster: false });
});

test('a container that never ends reaches the right edge', () => {
  const [block] = chartOf([['ApplicationMaster', 384, 2]]).blocks;
  expect(block).toMatchObject({ x: 0.5, width: 0.5, isRunning: true });
});

test('a container that ends as it starts can still be seen', () => {
  expect(chartOf([['map', 256, 5, 5]]).blocks[0].width).toBeGreaterThan(0);
});

test('six seconds stay visible in a run of a week', () => {
  const { blocks } = presentTimeline(hoursBesideSeconds.timeline).charts[0];
  expect(Math.min(...blocks.map((block) => block.width))).toBeGreaterThan(0.05);
});

test.each([
  { name: 'a node that is gone', container: ['map', 512, 0, 5, 'gone:1'], memoryMb: undefined, topMb: 512 },
  { name: 'a node that has shrunk', container: ['map', 2048, 0, 5], memoryMb: 1024, topMb: 2048 },
])('$name is drawn as high as it was used', ({ container, memoryMb, topMb }) => {
  const chart = presentTimeline(aTimeline([{ containers: [container] }])).charts.at(-1);
  expect([chart.memoryMb, chart.memoryTicks.at(-1).mb, chart.blocks[0].height]).toEqual([memoryMb, topMb, 1]);
});

test('the legend gives each application’s use, or none', () => {
  const { rows } = presentTimeline(aTimeline([{ at: 1 }, PI])).legend;
  expect(rows).toMatchObject([
    { number: 1, submittedAfterMs: 1000, usage: undefined },
    { number: 2, series: 1, usage: { containers: 4, stillRunning: 0, peakMb: 896, fromMs: 3000, toMs: 29_000 } },
  ]);
});

test('an application that is drawn keeps its row among hundreds that never ran', () => {
  const { rows, omitted } = presentTimeline(aTimeline([...times(300, () => ({})), PI])).legend;
  expect([rows.length, omitted, rows.at(-1).number]).toEqual([50, 251, 301]);
});

test('columns show the mean memory of too many containers', () => {
  // A quarter of the node is held for the first half of every second.
  const { blocks, columns } = chartOf(times(598, (second) => ['map', 256, second, second + 0.5]));
  expect(blocks).toEqual([]);
  expect(columns[30].height).toBeCloseTo(0.125, 2);
  expect(columns[30].y).toBeCloseTo(0.875, 2);
});

test('of many nodes, the busiest are drawn and the rest counted', () => {
  const { nodes } = crowded(0, 20).timeline;
  const { charts, omittedNodes } = presentTimeline(
    aTimeline([{ containers: [['map', 256, 0, 5, nodes[19].name]] }], nodes),
  );
  expect([charts.length, omittedNodes, charts.at(-1).name]).toEqual([6, 14, nodes[19].name]);
});
