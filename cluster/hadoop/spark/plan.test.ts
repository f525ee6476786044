import { expect, test } from 'vitest';
import { NotModelled } from '../../../engine/errors.ts';
import { readSubmission } from '../../embedded/spark/read-submission.ts';
import { HADOOP_ENV } from '../../layout.ts';
import { PYTHON_EXAMPLES_DIR } from '../../spark-layout.ts';
import { aSite } from '../testing/site.ts';
import { findSpark } from './installation.ts';
import { planSpark } from './plan.ts';

async function plan(line, defaults = '') {
  const words = line.split(' ').map((word) => (word.endsWith('.py') ? `${PYTHON_EXAMPLES_DIR}/${word}` : word));
  const conf = new Map([['spark-defaults.conf', `spark.master yarn\n${defaults}`]]);
  const submission = await readSubmission({ argv: ['spark-submit', ...words], env: HADOOP_ENV }, conf, () => {});
  const spark = { home: '/elsewhere', examplesJar: undefined, python: '/python' };
  return planSpark(submission, { spark, site: aSite(), user: 'root', eventFolder: '/host/cluster/tmp' });
}

test("runs the installation's own example, with the figures of the file and of the command", async () => {
  expect(
    await plan('--num-executors 3 wordcount.py hdfs://localhost:9000/in', 'spark.executor.memory 600m'),
  ).toMatchObject({
    args: ['/host/cluster/spark/examples/src/main/python/wordcount.py', 'hdfs://localhost:21001/in'],
    settings: { 'spark.master': 'yarn', 'spark.executor.instances': '3', 'spark.executor.memory': '600m' },
    heldBack: [],
  });
});

test.each([
  'spark.pyspark.python',
  'spark.driver.extraJavaOptions',
  'spark.executor.extraClassPath',
  'spark.executorEnv.LD_PRELOAD',
  'spark.yarn.appMasterEnv.SPARK_LOCAL_IP',
  'spark.driver.bindAddress',
  'spark.extraListeners',
  'spark.plugins',
  'spark.files',
  'spark.yarn.jars',
  'spark.yarn.stagingDir',
  'spark.hadoop.fs.defaultFS',
])('holds back %s, and says so', async (key) => {
  const { settings, heldBack, jvmOptions } = await plan('pi.py', `${key} theirs`);
  expect(JSON.stringify([settings, jvmOptions])).not.toContain('theirs');
  expect(heldBack.map((each) => each.key)).toEqual([key]);
});

test.each(['spark.serializer', 'spark.sql.extensions', 'spark.local.dir', 'spark.ui.enabled', 'theirs'])(
  'leaves out %s, which the engine ignores too',
  async (key) => {
    expect(JSON.stringify(await plan('pi.py', `${key} theirs`))).not.toContain('theirs');
  },
);

test.each([
  'kmeans.py',
  'run-example SparkPi',
  '--master local-cluster[1,1,1024] pi.py',
  '--master local[500] pi.py',
  '--executor-cores 500 pi.py',
  '--name ${env:HOME} pi.py',
  '--name a\nspark.files=x pi.py',
  'pi.py 1000000',
  'pi.py {{PWD}}',
  'wordcount.py file:///etc/hosts',
  'wordcount.py //other.invalid/x',
  '-c spark.eventLog.enabled=true -c spark.eventLog.dir=hdfs://other.invalid/x pi.py',
  '-c spark.eventLog.enabled=true -c spark.eventLog.dir=hdfs:///tmp/hadoop-yarn/x pi.py',
  '-c spark.shuffle.service.enabled=true pi.py',
])('refuses %j', async (line) => {
  await expect(plan(line)).rejects.toThrow(NotModelled);
});

test('a local event log stays in the folder of the cluster', async () => {
  const { settings } = await plan('pi.py', 'spark.eventLog.enabled true\nspark.eventLog.dir /etc');
  expect(settings['spark.eventLog.dir']).toBe('file:/host/cluster/tmp');
});

test.each([
  [{}, 'SPARK_HOME is not set'],
  [{ SPARK_HOME: import.meta.dirname }, 'has no jars/spark-yarn'],
])('says what is wrong with %j', async (env, words) => {
  await expect(findSpark(env)).rejects.toThrow(words);
});
