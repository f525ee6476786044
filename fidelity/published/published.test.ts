import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runFeature } from '../../grader/testing/run-steps.ts';

const feature = readFileSync(new URL('fair-shares.feature', import.meta.url), 'utf8');

test('the Fair Scheduler gives the published figures', async () => {
  const scenarios = await runFeature(feature);
  expect(scenarios.map(({ verdicts, faults }) => [...verdicts, ...faults])).toEqual([[], [], []]);
}, 60_000);
