import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { HadoopException, NotModelled } from '../../../engine/errors.ts';
import { readSubmission, type SparkSubmission } from '../../embedded/spark/read-submission.ts';
import { settingsInEnvFile } from '../../embedded/spark/settings.ts';
import { ClusterUnavailable, type ConfFiles } from '../../port.ts';
import type { Machine } from '../commands/launcher.ts';
import type { RealCommand } from '../commands/real-command.ts';
import { relayOutput } from '../commands/run-client.ts';
import { ScreenedConf } from '../conf/screened-conf.ts';
import { LOOPBACK } from '../machine/ports.ts';
import type { Site } from '../machine/site.ts';
import { findSpark, type SparkInstallation } from './installation.ts';
import { planSpark } from './plan.ts';

/** Spark's launcher script would open these for it. */
const OPENED = `java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util java.util.concurrent
  java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.security.action sun.util.calendar`.split(
  /\s+/,
);

/** Stands in for Spark's launcher scripts, which are never run, and starts `SparkSubmit`. Gives its exit code. */
export async function runSpark(
  command: RealCommand,
  files: ConfFiles,
  user: string,
  machine: Machine,
): Promise<number> {
  const { site, java, findings } = machine;
  const submission = await read(command, files);
  if (typeof submission === 'number') return submission;
  const spark = await linkSpark(site);
  const eventFolder = `${site.folder}/${submission.hasLocalEventFolder ? 'tmp' : 'missing'}`;
  const plan = planSpark(submission, { spark, site, user, eventFolder });
  const conf = new ScreenedConf(files, site, { env: command.request.env, system: { 'user.name': user } });
  const heldBack = [...plan.heldBack, ...settingsInEnvFile(files)];
  findings.noteHeldBack(
    [...conf.heldBack, ...heldBack.map((setting) => ({ what: `${setting.key} with --hadoop`, settings: [setting] }))],
    command,
  );

  const folder = await mkdtemp(`${site.folder}/client-`);
  try {
    const [confDir, cwd, properties] = [`${folder}/conf`, `${folder}/disk`, `${folder}/spark.conf`];
    await Promise.all([conf.writeTo(confDir, 'client'), mkdir(cwd)]);
    await writeFile(
      properties,
      Object.entries(plan.settings).map(([key, value]) => `${key}=${value}\n`),
    );
    if (command.exitCode !== undefined) return command.exitCode;
    const words = [
      ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
      ...plan.jvmOptions,
      ...[`-Djava.io.tmpdir=${site.folder}/tmp`, `-Duser.home=${site.folder}/tmp`, `-Duser.name=${user}`],
      ...['-cp', `${confDir}:${site.sparkHome}/jars/*`, 'org.apache.spark.deploy.SparkSubmit'],
      ...['--properties-file', properties, ...plan.args],
    ];
    const jvm = java.start(words, cwd, {
      HADOOP_CONF_DIR: confDir,
      HADOOP_USER_NAME: user,
      SPARK_HOME: site.sparkHome,
      // Spark sends its conf folder to the containers, and the installation's own is to play no part.
      SPARK_CONF_DIR: cwd,
      SPARK_LOCAL_IP: LOOPBACK,
      PYTHONHASHSEED: '0',
      PYTHONDONTWRITEBYTECODE: '1',
      TMPDIR: `${site.folder}/tmp`,
    });
    return await relayOutput(command, jvm, site);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function read(command: RealCommand, files: ConfFiles): Promise<SparkSubmission | number> {
  try {
    return await readSubmission(command.request, files, command.write.bind(command));
  } catch (error) {
    if (!(error instanceof HadoopException)) throw error;
    command.write('stderr', `Exception in thread "main" ${error}\n`);
    return 1;
  }
}

/** The links keep the installation's paths, which could hold anything, out of Spark's command lines. */
async function linkSpark(site: Site): Promise<SparkInstallation> {
  const spark = await findSpark().catch((error: unknown) => {
    // One student's Spark command must not end the grading of a lab that has no use for Spark.
    throw error instanceof ClusterUnavailable ? new NotModelled(`Spark on this machine (${error.message})`) : error;
  });
  const link = (target: string, path: string): Promise<void> =>
    symlink(target, path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
  await Promise.all([link(spark.home, site.sparkHome), link(spark.python, site.python)]);
  site.sparkInstalledAt = spark.home;
  return spark;
}
