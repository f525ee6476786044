import { expect, test } from 'vitest';
import { RM } from '../../../engine/ha/testing/settings.ts';
import { CONF_DIR, HADOOP_ENV } from '../../layout.ts';
import { JobCluster } from '../jar/testing/job-cluster.ts';

const PATHS = { [`${RM}.nodes.include-path`]: `${CONF_DIR}/in`, [`${RM}.nodes.exclude-path`]: 'conf/out' };

/** Two nodes that each run a part of a job for another minute or so. */
async function busyCluster(paths = PATHS) {
  const cluster = new JobCluster(paths, true, '- { name: node, count: 2 }');
  const job = await cluster.submit('sleep -Dmapreduce.map.memory.mb=512 -m 3 -r 1 -mt 60000');
  await cluster.sleep(20_000);
  const run = async (line, files = {}) => {
    await cluster.writeConf(new Map([...(await cluster.readConf()), ...Object.entries(files)]));
    let output = '';
    const onOutput = (_, data) => (output += data);
    const handle = await cluster.start({ argv: line.split(' '), user: 'root', env: HADOOP_ENV, onOutput });
    await cluster.until(() => handle.exitCode !== undefined, Number.POSITIVE_INFINITY);
    await cluster.sleep(2000);
    return { output, exitCode: handle.exitCode };
  };
  const states = () => [...cluster.engine.resourceManager.nodes.byId.values()].map(({ state }) => state);
  const losses = () => cluster.evidence().decisions.filter(({ kind }) => kind === 'node-gone').length;
  return { cluster, job, run, states, losses };
}

test.each([
  { name: 'at once', options: '', out: 'node2', soon: 'DECOMMISSIONED', last: 'DECOMMISSIONED', lost: 1 },
  {
    name: 'gracefully',
    options: ' -g 600 -server',
    out: 'node2 # disk',
    soon: 'DECOMMISSIONING',
    last: 'DECOMMISSIONED',
    lost: 0,
  },
  {
    name: 'with no time-out',
    options: ' -graceful -server',
    out: 'node2',
    soon: 'DECOMMISSIONING',
    last: 'DECOMMISSIONED',
    lost: 0,
  },
  {
    name: 'out of time',
    options: ' -g 10 -server',
    out: 'node2',
    soon: 'DECOMMISSIONING',
    last: 'DECOMMISSIONED',
    lost: 1,
  },
  {
    name: 'followed by the client',
    options: ' -g 600 -client',
    out: 'node2',
    soon: 'DECOMMISSIONED',
    last: 'DECOMMISSIONED',
    lost: 0,
  },
  { name: 'not, for a comment', options: '', out: '# node2', soon: 'RUNNING', last: 'RUNNING', lost: 0 },
  {
    name: 'by leaving it out, and then it is not listed',
    options: '',
    included: 'node1',
    out: '',
    soon: 'SHUTDOWN',
    last: undefined,
    lost: 1,
  },
])('a node is taken out $name', async ({ options, included = '', out, soon, last, lost }) => {
  const { cluster, job, run, states, losses } = await busyCluster();
  expect((await run(`yarn rmadmin -refreshNodes${options}`, { in: included, out })).exitCode).toBe(0);
  expect(states()).toEqual(['RUNNING', soon]);
  expect((await job.end()).exitCode).toBe(0);
  await cluster.sleep(60_000);
  expect([states()[1], losses(), cluster.engine.nodeManagers.has('node2')]).toEqual([last, lost, last === 'RUNNING']);
});

test('a list in XML gives a host its own time-out', async () => {
  const { run, states } = await busyCluster({ [`${RM}.nodes.exclude-path`]: 'conf/out.xml' });
  const xml = '<hosts><host><name>node1</name></host><host><name>node2</name><timeout>1</timeout></host></hosts>';
  await run('yarn rmadmin -refreshNodes -g 600 -server', { 'out.xml': xml });
  expect(states()).toEqual(['DECOMMISSIONING', 'DECOMMISSIONED']);
});

test('an excluded NodeManager is turned away, and comes back as a new node once it is off the list', async () => {
  const { run, states } = await busyCluster();
  await run('yarn rmadmin -refreshNodes', { in: '', out: 'node2' });
  await run('yarn --daemon start nodemanager');
  expect(states()).toEqual(['RUNNING', 'DECOMMISSIONED']);
  await run('yarn rmadmin -refreshNodes', { out: '' });
  await run('yarn --daemon start nodemanager');
  expect(states()).toEqual(['RUNNING', 'DECOMMISSIONED', 'RUNNING']);
});

test.each([
  ['', 0, ''],
  [' -g 5 -server', 255, 'No such file or directory'],
  [' -g 5', 255, 'Usage'],
  [' -g soon -server', 255, 'Invalid timeout specified : soon'],
])('-refreshNodes%s with one list missing takes no node out', async (options, exitCode, says) => {
  const { run, states } = await busyCluster();
  expect(await run(`yarn rmadmin -refreshNodes${options}`, { out: 'node2' })).toEqual({
    exitCode,
    output: expect.stringContaining(says),
  });
  expect(states()).toEqual(['RUNNING', 'RUNNING']);
});
