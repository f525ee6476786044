import { expect, test } from 'vitest';
import { explainRefusedConf } from '../../explain/conf.ts';
import type { CommandHandle } from '../port.ts';
import { Findings } from './findings.ts';

const REFUSAL = `refreshQueues: java.io.IOException: Failed to re-init queues : Illegal capacity sum of 0.95
\tat org.apache.hadoop.yarn.server.resourcemanager.AdminService.refreshQueues(AdminService.java:1)
Caused by: java.lang.IllegalArgumentException: Illegal capacity sum of 0.95
\t... 10 more
`;

test("a refused refresh is explained in Hadoop's words until one is accepted", () => {
  const findings = new Findings();
  findings.noteRefresh(255, REFUSAL);
  expect(explainRefusedConf(findings.evidence())).toMatchObject({
    found: expect.stringContaining('`Illegal capacity sum of 0.95`'),
    why: 'Hadoop does not accept this configuration.',
  });
  findings.noteRefresh(0, '');
  expect(explainRefusedConf(findings.evidence())).toBeUndefined();
});

test('a held-back -D bears on its own job, and a held-back setting in a file on every job', () => {
  const findings = new Findings();
  const command = { applicationIds: ['application_1_0001'] } as unknown as CommandHandle;
  const inFile = { what: 'file', settings: [{ key: 'a', value: '', origin: { file: 'yarn-site.xml' } }] };
  findings.noteHeldBack([inFile]);
  findings.noteHeldBack(
    [inFile, { what: 'option', settings: [{ key: 'b', value: '', origin: 'command line' }] }],
    command,
  );
  expect(findings.evidence().decisions).toMatchObject([
    { what: 'file', applicationId: undefined },
    { what: 'option', applicationId: 'application_1_0001' },
  ]);
});

test('a container is held from its audit line until the next', () => {
  const findings = new Findings();
  const line = (change: string) =>
    `USER=root\tOPERATION=AM ${change} Container\tRESULT=SUCCESS\tAPPID=a\tCONTAINERID=c_000001\tRESOURCE=<memory:384, vCores:1>`;
  findings.noteAuditLine(line('Allocated'));
  expect(findings.holdsContainers('a')).toBe(true);
  findings.noteAuditLine(line('Released'));
  expect(findings.holdsContainers('a')).toBe(false);
  findings.noteNode('node');
  expect(findings.evidence().containers).toMatchObject([{ role: 'ApplicationMaster', memoryMb: 384, node: 'node' }]);
});

test('a preempted container is marked in the timeline', () => {
  const findings = new Findings();
  const id = 'container_1_0001_01_000007';
  findings.noteAuditLine(
    `OPERATION=AM Allocated Container\tAPPID=application_1_0001\tCONTAINERID=${id}\tRESOURCE=<memory:256, vCores:1>`,
  );
  findings.noteAuditLine(
    `INFO attempt.RMAppAttemptMetrics: Non-AM container preempted, current appAttemptId=appattempt_1_0001_000001, containerId=${id}, resource=<memory:256, vCores:1>`,
  );
  expect(findings.evidence().containers).toMatchObject([{ containerId: id, isPreempted: true }]);
});
