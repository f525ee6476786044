import { expect, test } from 'vitest';
import { firstDifference } from './compare.ts';
import { EngineRig } from './engine-rig.ts';
import { play } from './play.ts';
import { storedRecordings } from './recording.ts';

const recordings = storedRecordings();

test.each(recordings)('$name passes through the states that Hadoop did', async ({ load }) => {
  const { scenario, moments } = load();
  expect(firstDifference(moments, await play(scenario, new EngineRig()))).toBeUndefined();
});

test('a change of one setting shows as a difference', async () => {
  const { scenario, moments } = recordings.find(({ load }) => load().moments.length > 50).load();
  const changed = { ...scenario, yarnSite: { ...scenario.yarnSite, 'yarn.scheduler.minimum-allocation-mb': '77' } };
  expect(firstDifference(moments, await play(changed, new EngineRig()))?.facts.length).toBeGreaterThan(0);
});
