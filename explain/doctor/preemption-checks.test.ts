import { expect, test } from 'vitest';
import { HADOOP_ENV } from '../../cluster/layout.ts';
import { withSettings } from '../../engine/conf/testing/xml.ts';
import { editedBase, lineOf } from '../testing/base-conf.ts';
import { diagnose } from './diagnose.ts';

const CS = 'yarn.scheduler.capacity';
const MONITOR = 'yarn.resourcemanager.scheduler.monitor.enable';
const [ROUND, WAIT] = ['total_preemption_per_round', 'max_wait_before_kill'].map(
  (name) => `yarn.resourcemanager.monitor.capacity.preemption.${name}`,
);
const SOUND = { [MONITOR]: true, [ROUND]: 0.25 };
const SHIELD = {
  [`${CS}.root.queues`]: 'default,web',
  [`${CS}.root.default.capacity`]: 50,
  [`${CS}.root.web.capacity`]: 50,
  [`${CS}.root.web.disable_preemption`]: true,
};

const about = (files) => diagnose(files, HADOOP_ENV).findings.filter(({ message }) => /preempt|monitor/.test(message));

test.each([
  ['a round that holds exactly one map', SOUND],
  ['a shield with a maximum', { ...SOUND, ...SHIELD, [`${CS}.root.web.maximum-capacity`]: 75 }],
])('%s is no fault', (_, edits) => {
  expect(about(editedBase(edits))).toEqual([]);
});

test.each([
  ['a round smaller than a map', { ...SOUND, [ROUND]: 0.24 }, ROUND, 'may take 245 MB. A map has 256 MB'],
  ['tuning without the monitor', { [ROUND]: 0.5 }, ROUND, 'Nothing is preempted'],
  ['a wait in seconds', { ...SOUND, [WAIT]: 20 }, WAIT, 'is in milliseconds'],
  ['a percentage for a fraction', { ...SOUND, [ROUND]: 50 }, ROUND, 'is a fraction'],
  ['a shield without a maximum', { ...SOUND, ...SHIELD }, `${CS}.root.web.disable_preemption`, 'has no maximum'],
])('%s is found at its line', (_, edits, key, message) => {
  const files = editedBase(edits);
  expect(about(files)).toMatchObject([{ ...lineOf(files, key), message: expect.stringContaining(message) }]);
});

test("the monitor's switch does nothing in the scheduler's file", () => {
  const files = editedBase();
  files.set('capacity-scheduler.xml', withSettings(files.get('capacity-scheduler.xml'), { [MONITOR]: true }));
  expect(about(files)).toMatchObject([{ ...lineOf(files, MONITOR), message: expect.stringContaining('no effect') }]);
});
