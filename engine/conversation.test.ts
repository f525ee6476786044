import { expect, test } from 'vitest';
import { JobCluster } from '../cluster/embedded/jar/testing/job-cluster.ts';

async function messagesOf(line, cluster = new JobCluster()) {
  await cluster.run(line);
  await cluster.sleep(60_000);
  return [...cluster.evidence().conversations.values()][0].messages();
}

const short = ({ from, to, call, text }) => `${from[0]}>${to[0]} ${call} ${text}`;

test("a job's messages follow YARN's protocols, and those sent together are one", async () => {
  expect((await messagesOf('sleep -m 2 -r 0 -mt 3000')).map(short)).toEqual([
    'C>R submitApplication to the queue default',
    'R>N startContainers the ApplicationMaster on localhost',
    'A>R registerApplicationMaster attempt 1',
    'C>A getJobReport polls from now on',
    'A>R allocate wants 2 map containers of 256 MB',
    'R>A allocate grants 2 map containers on localhost',
    'A>N startContainers 2 map containers on localhost',
    // Tasks report to the ApplicationMaster itself, which is sooner than the node's next heartbeat.
    'A>R finishApplicationMaster SUCCEEDED',
    'N>R nodeHeartbeat 2 map containers on localhost ended with exit status 0',
    'A>C getJobReport SUCCEEDED',
    'N>R nodeHeartbeat the ApplicationMaster on localhost ended with exit status 0',
  ]);
});

test('a refused job gets no further than the ResourceManager', async () => {
  expect((await messagesOf('sleep -Dmapreduce.job.queuename=none -m 1')).map(short)).toEqual([
    'C>R submitApplication to the queue none',
    'R>C getApplicationReport FAILED',
  ]);
});

test('a long job keeps its beginning and its end, whether or not heartbeats are skipped', async () => {
  const line = 'sleep -m 40 -r 1 -mt 1 -rt 1';
  const messages = await messagesOf(line);
  expect(messages).toHaveLength(34);
  expect(messages.flatMap(({ omitted }, index) => (omitted > 40 ? index : []))).toEqual([24]);
  expect(messages.slice(-10).map(short)).toContain('A>R finishApplicationMaster SUCCEEDED');
  expect(await messagesOf(line, new JobCluster({}, false))).toEqual(messages);
});
