import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runFeature } from '../../grader/testing/run-steps.ts';

const feature = readFileSync(new URL('fair-shares.feature', import.meta.url), 'utf8');
const troubleIn = async (text) =>
  (await runFeature(text)).map(({ verdicts, faults }) => [...verdicts, ...faults].length);

test('the Fair Scheduler gives the published figures', async () => {
  expect(await troubleIn(feature)).toEqual([0, 0, 0]);
});

test('those that count cores are missed without drf', async () => {
  expect(await troubleIn(feature.replaceAll('>drf<', '>fair<'))).toEqual([1, 0, 1]);
});
