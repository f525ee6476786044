import { expect, test } from 'vitest';
import { clock, count, duration } from './figures.ts';

test.each([
  [0, '0:00', '0 s'],
  [7_400, '0:07', '7 s'],
  [90_000, '1:30', '90 s'],
  [750_000, '12:30', '13 min'],
  [3_600_000, '1:00:00', '1 h'],
  [9_005_000, '2:30:05', '2.5 h'],
  [604_800_000, '168:00:00', '7 d'],
])('%i ms is %s on the clock, or about %s', (ms, onClock, roughly) => {
  expect([clock(ms), duration(ms)]).toEqual([onClock, roughly]);
});

test.each([
  [0, '0 points'],
  [1, '1 point'],
  [10 / 3, '3.33 points'],
])('%f is written as %s', (value, words) => {
  expect(count(value, 'point')).toBe(words);
});
