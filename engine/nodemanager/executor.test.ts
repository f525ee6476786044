import { expect, test } from 'vitest';
import { JobCluster } from '../../cluster/embedded/jar/testing/job-cluster.ts';
import { why } from '../../explain/why.ts';
import { processorsFor } from './cpu-limit.ts';

// These follow Hadoop's documentation and source. The real executor is setuid root, so no recording has it.

const LINUX = 'yarn.nodemanager.linux-container-executor';
const CLASS = {
  'yarn.nodemanager.container-executor.class': 'org.apache.hadoop.yarn.server.nodemanager.LinuxContainerExecutor',
};
const GROUP = `${LINUX}.group=hadoop\n`;
const as = (account) => ({ [`${LINUX}.nonsecure-mode.local-user`]: account });

async function withFile(settings, text) {
  const cluster = new JobCluster(settings);
  await cluster.writeConf(new Map(await cluster.readConf()).set('container-executor.cfg', text));
  for (const action of ['stop', 'start']) await cluster.inject({ kind: 'node', host: 'localhost', action });
  return cluster;
}

test.each([
  { name: "the default executor runs containers as the NodeManager's own user", settings: {}, account: 'root' },
  { name: 'the Linux executor runs them as nobody', settings: CLASS, account: 'nobody' },
  { name: 'or as the local user', settings: { ...CLASS, ...as('worker') }, account: 'worker' },
  {
    name: 'a system user can be allowed',
    settings: { ...CLASS, ...as('daemon') },
    text: 'allowed.system.users=sys,daemon',
    account: 'daemon',
  },
  {
    name: 'a list of banned users replaces the default',
    settings: { ...CLASS, ...as('yarn') },
    text: 'banned.users=guest',
    account: 'yarn',
  },
])('$name', async ({ settings, text = '', account }) => {
  const cluster = await withFile(settings, GROUP + text);
  await (await cluster.submit('sleep -m 1 -mt 60000')).printed('map 0%');
  const [{ logs }] = cluster.engine.nodeManagers.get('localhost').processes.values();
  expect(logs.files()[0].text).toContain(` ${account} launch_container.sh`);
});

test.each([
  {
    reason: 'Running as root is not allowed',
    settings: { [`${LINUX}.nonsecure-mode.limit-users`]: false },
    blamed: 'limit-users',
  },
  { reason: 'Requested user yarn is banned', settings: as('yarn'), blamed: 'local-user' },
  { reason: 'Requested user nobody is banned', text: 'banned.users=nobody # shared', blamed: 'banned.users' },
  {
    reason: 'has id 1,which is below the minimum allowed 500',
    settings: as('daemon'),
    text: 'min.user.id=500',
    blamed: 'min.user.id',
  },
])('the Linux executor refuses: $reason', async ({ reason, settings, text = '', blamed }) => {
  const cluster = await withFile({ ...CLASS, ...settings }, GROUP + text);
  const { output, exitCode } = await cluster.run('sleep -m 1');
  expect([exitCode, output.includes('exitCode: -1000'), output.includes(reason)]).toEqual([1, true, true]);
  const [first] = why(cluster.evidence(), cluster.engine.applications[0].id).reasons;
  expect(first.why).toContain(reason);
  expect(first.settings[0].key).toContain(blamed);
});

test.each([
  { name: 'a file without the group', settings: CLASS, cause: "Can't get configured value" },
  {
    name: 'a misspelt class',
    settings: { 'yarn.nodemanager.container-executor.class': 'Linux' },
    cause: 'Class Linux not found',
  },
])('a NodeManager does not start on $name', async ({ settings, cause }) => {
  const cluster = await withFile(settings, `${LINUX}.group=#configured value\n`);
  expect(cluster.engine.nodeManagers.size).toBe(0);
  expect(
    cluster.evidence().decisions.findLast(({ kind }) => kind === 'conf-refused').error.rootCause.message,
  ).toContain(cause);
});

test.each([
  { name: 'a lone container may use what is idle', share: 0.5, isStrict: false, busy: 1, own: 1, processors: 1 },
  { name: 'busy containers share the limit', share: 0.5, isStrict: false, busy: 8, own: 1, processors: 0.5 },
  { name: 'strict usage leaves the idle part idle', share: 0.25, isStrict: true, busy: 1, own: 1, processors: 0.25 },
  { name: 'more vcores buy more', share: 0.25, isStrict: true, busy: 2, own: 2, processors: 0.5 },
  { name: 'a task cannot use more than one', share: 1, isStrict: true, busy: 4, own: 4, processors: 1 },
])('$name', ({ share, isStrict, busy, own, processors }) => {
  expect(processorsFor({ share, isStrict }, { own, busy, node: 8 })).toBe(processors);
});

test.each([
  { name: 'a limit lengthens computing', line: 'pi 1 1000000', executor: CLASS, mapMs: 4 * 2520 },
  { name: 'but not sleeping', line: 'sleep -m 1 -r 0 -mt 9000', executor: CLASS, mapMs: 4 * 2500 + 9000 },
  { name: 'and the default executor has none', line: 'pi 1 1000000', executor: {}, mapMs: 2520 },
])('$name', async ({ line, executor, mapMs }) => {
  const limits = {
    'yarn.nodemanager.resource.cpu.enabled': true,
    'yarn.nodemanager.resource.percentage-physical-cpu-limit': 25,
    [`${LINUX}.cgroups.strict-resource-usage`]: true,
  };
  const cluster = await withFile({ ...executor, ...limits }, GROUP);
  const { output } = await cluster.run(line);
  const { reasons } = why(cluster.evidence(), cluster.engine.applications[0].id);
  expect(reasons.some(({ why }) => why.includes('1 of 8 vcores gets 0.25 of a processor'))).toBe(executor === CLASS);
  // Before its program starts, a container is 200 ms in localization.
  expect(output).toContain(`Total time spent by all map tasks (ms)=${mapMs + 200}\n`);
});
