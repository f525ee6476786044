import { expect, test } from 'vitest';
import { HADOOP_ENV } from '../cluster/layout.ts';
import { FAIR, fairCluster, PREEMPTING } from '../engine/scheduler/fair/testing/fair-cluster.ts';
import { diagnose } from './doctor/diagnose.ts';
import { editedBase } from './testing/base-conf.ts';
import { why } from './why.ts';

const queue = (inside, name = 'a') => `<queue name="${name}">${inside}</queue>`;

test.each([
  { inside: queue('<maxRunningApps>1</maxRunningApps>'), says: '`root.a` may run 1 application at once, and runs 1' },
  { inside: '<userMaxAppsDefault>1</userMaxAppsDefault>', says: 'The user `ana` may run 1 application at once' },
  {
    inside: queue('<maxAMShare>0.2</maxAMShare>'),
    says: "may hold 1639 MB in all: 20% of the queue's fair share of 8192 MB",
  },
  {
    inside: queue('<maxResources>3072 mb, 8 vcores</maxResources>'),
    says: '`root.a` may never hold more than 3072 MB',
    edit: '<queueMaxAMShareDefault>1</queueMaxAMShareDefault>',
  },
  {
    inside: queue('<schedulingPolicy>fifo</schedulingPolicy><maxAMShare>-1</maxAMShare>'),
    tasks: 9,
    says: '`root.a` holds 8192 MB, and its fair share is 8192 MB',
  },
  { inside: queue('<maxResources>10%</maxResources>'), says: 'may have no memory or no cores at all' },
  {
    inside: '<queuePlacementPolicy><rule name="reject"/></queuePlacementPolicy>',
    says: 'none had a queue for a job that names `a`',
  },
  { inside: queue('<schedulingPolicy>drf</schedulingPolicy>'), says: 'could not make `root.a`' },
])('why says $says, and points at the line', ({ inside, says, edit = '', tasks = 1 }) => {
  const { engine, submit } = fairCluster(inside + edit);
  const [, last] = [1, 2].map(() => {
    const application = submit('a', { tasks });
    engine.clock.advance(60_000);
    return application;
  });
  const [reason] = why(engine.evidence(), last.id, engine.conf.files).reasons;
  expect(reason.why).toContain(says);
  expect(reason.settings[0].where).toEqual({ file: 'fair-scheduler.xml', line: 2 });
  expect(reason.settings.filter(({ edited }) => edited)).toEqual([]);
});

test('with no leaf and no edit, why speaks of neither', () => {
  const { engine, submit } = fairCluster('');
  const { id } = submit('default', { user: 'root' });
  const [reason] = why(engine.evidence(), id, engine.conf.files).reasons;
  expect(reason.why).toMatch(/only a leaf queue runs applications\.$/);
  expect(reason.settings.map(({ key, edited }) => [key, edited])).toEqual([
    ['yarn.scheduler.fair.user-as-default-queue', undefined],
  ]);
});

const TIMEOUT = '<defaultFairSharePreemptionTimeout>600</defaultFairSharePreemptionTimeout>';

test.each([
  { site: {}, inside: TIMEOUT, says: 'Preemption is off' },
  { inside: '', says: 'with no time-out the queue waits for ever' },
  { inside: TIMEOUT, says: 'once it has been starved for 600 s' },
  { inside: TIMEOUT + queue('<allowPreemptionFrom>false</allowPreemptionFrom>'), says: 'No container can be taken' },
  { inside: TIMEOUT.replace('600', '1'), says: "takes back only 50% of an application's share, here 2048 MB" },
  {
    site: { ...PREEMPTING, 'yarn.scheduler.fair.preemption.cluster-utilization-threshold': '1' },
    inside: TIMEOUT,
    says: 'more than 100% of the cluster',
  },
])('of a queue below its share, why says: $says', ({ site = PREEMPTING, inside, says }) => {
  const { engine, submit } = fairCluster(`${inside}<queueMaxAMShareDefault>-1</queueMaxAMShareDefault>`, site);
  const [, last] = ['a', 'b'].map((name) => {
    const application = submit(name, { tasks: 20 });
    engine.clock.advance(120_000);
    return application;
  });
  expect(why(engine.evidence(), last.id).reasons[0].why).toContain(says);
});

function faultsIn(inside, edits = {}) {
  const sized = {
    'yarn.nodemanager.resource.memory-mb': 4096,
    'yarn.resource-types.memory-mb.increment-allocation': 128,
  };
  const files = editedBase({ ...FAIR, ...sized, ...edits }).set(
    'fair-scheduler.xml',
    `<allocations>\n${inside}</allocations>`,
  );
  return diagnose(files, HADOOP_ENV).findings.filter(({ severity }) => severity !== 'note');
}

test('doctor finds nothing in a sound allocation file', () => {
  expect(faultsIn(queue('<weight>2</weight>') + queue('<maxResources>50%</maxResources>', 'b'))).toEqual([]);
});

test.each([
  ['error', queue('<maxResources>2 gb, 2 vcores</maxResources>'), 'Missing resource: mb'],
  ['error', queue('<maxResources>2048\u00a0mb, 2 vcores</maxResources>'), 'no-break space'],
  ['error', queue('<weight/>'), 'NullPointerException'],
  ['error', '<queue name="a">', 'not well-formed'],
  ['error', queue(`<maxAMShare>1</maxAMShare>${queue('')}`), 'cannot also include a maxAMShare'],
  ['error', '<queuePlacementPolicy><rule name="specified"/></queuePlacementPolicy>', 'Could get past last'],
  ['warning', queue('<wieght>2</wieght>'), 'The nearest real name is `<weight>`'],
  ['warning', queue('<schedulingPolicy>drf</schedulingPolicy>'), '`root.a` does not exist'],
  ['warning', queue('<minResources>50%</minResources>'), 'ignores it'],
  [
    'warning',
    queue('<minResources>2048 mb, 4 vcores</minResources><maxResources>25%</maxResources>'),
    'below its minimum',
  ],
  ['warning', queue('<maxAMShare>50</maxAMShare>'), 'is a fraction'],
  ['warning', queue('<maxAMShare>0.05</maxAMShare>'), 'No default job can finish in `root.a`'],
  ['warning', queue('<fairSharePreemptionTimeout>5</fairSharePreemptionTimeout>'), 'This time-out has no effect'],
  ['warning', queue('<aclSubmitApps>ana</aclSubmitApps>'), 'keeps nobody out'],
])('doctor: %s for %s', (severity, inside, words) => {
  expect(faultsIn(inside)).toEqual([
    { severity, file: 'fair-scheduler.xml', line: 2, message: expect.stringContaining(words) },
  ]);
});

test.each([
  [{ 'yarn.scheduler.fair.preemption': true }, 'Preemption is on and never happens'],
  [{ 'yarn.resource-types.memory-mb.increment-allocation': undefined }, 'No container is as small as 128 MB'],
  [{ 'yarn.resourcemanager.scheduler.class': undefined }, 'Only the Fair Scheduler reads this file'],
])('doctor warns of %j', (edits, words) => {
  expect(faultsIn('', edits).map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});
