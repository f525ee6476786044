import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeTicksOf } from './ticks.ts';
import { positionOn, timeAxisOf } from './time-axis.ts';

function axisOf(seconds) {
  const eventsMs = seconds.map((each) => each * 1000);
  return timeAxisOf(eventsMs, eventsMs.at(-1));
}

test.each([
  { name: 'steady work', seconds: [10, 30, 50, 80], folds: [] },
  { name: 'a pause under a minute', seconds: [1, 60, 61], folds: [] },
  { name: 'a pause that is a small part of the run', seconds: [50, 100, 170, 220, 270], folds: [] },
  { name: 'one stretch with nothing beside it', seconds: [7200], folds: [] },
  { name: 'an idle hour', seconds: [20, 3620, 3640], folds: [[20, 3620]] },
  { name: 'a stall at the end', seconds: [20, 900], folds: [[20, 900]] },
  {
    name: 'equal waits, none of which dominates alone',
    seconds: [10, 610, 620, 1220, 1230, 1830, 1840],
    folds: [
      [10, 610],
      [620, 1220],
      [1230, 1830],
    ],
  },
])('folds: $name', ({ seconds, folds }) => {
  const folded = axisOf(seconds).filter((stretch) => stretch.isFolded);
  expect(folded.map(({ fromMs, toMs }) => [fromMs / 1000, toMs / 1000])).toEqual(folds);
});

test('the stretches beside a fold share one scale', () => {
  const axis = axisOf([10, 3610, 3630]);
  expect(positionOn(axis, 10_000)).toBeCloseTo(0.31);
  expect(positionOn(axis, 3_610_000)).toBeCloseTo(0.38);
  expect(positionOn(axis, 3_620_000)).toBeCloseTo(0.69);
});

test('any axis runs from 0 to 1 and keeps events in order', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.nat(100_000), fc.nat(1e9)), { maxLength: 60 }), (eventsMs) => {
      const axis = timeAxisOf(eventsMs, 0);
      const moments = [0, ...eventsMs, axis.at(-1).toMs].sort((left, right) => left - right);
      const positions = moments.map((atMs) => positionOn(axis, atMs));
      expect(positions).toEqual(positions.toSorted((left, right) => left - right));
      expect(positions[0]).toBe(0);
      expect(positions.at(-1)).toBeCloseTo(1);
    }),
    { seed: 1 },
  );
});

test('ticks are round, and fewer on a phone', () => {
  const ticks = timeTicksOf(axisOf([30, 60]));
  const textsFor = (layout) => ticks.filter((tick) => tick.layout === layout).map((tick) => tick.text);
  expect(textsFor('narrow')).toEqual(['0:00', '0:15', '0:30', '0:45', '1:00']);
  expect(textsFor('wide')).toHaveLength(13);
});
