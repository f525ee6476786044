import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { ConfFolder } from '../../engine/conf/conf-folder.ts';
import { NotModelled } from '../../engine/errors.ts';
import { bootPlan } from '../../engine/ha/boot.ts';
import type { RmLaunch } from '../../engine/ha/rm-daemon.ts';
import { DEFAULT_USER, HADOOP_ENV } from '../layout.ts';
import type { ConfFiles } from '../port.ts';
import type { Machine } from './commands/launcher.ts';

const POLL_MS = 200;
const ELECTION_WITHIN_MS = 30_000;

/**
 * Starts each ResourceManager that the conf describes and that is not running, with all that it needs in order to
 * serve. The first is started alone, so that it wins the election as on the engine. `meanwhile` runs beside the rest.
 */
export async function bootResourceManagers(
  machine: Machine,
  files: ConfFiles,
  meanwhile?: () => Promise<void>,
): Promise<void> {
  const { daemons, zookeeper } = machine;
  const { launches, needsZooKeeper, needsTransition } = bootPlan(new ConfFolder(files), HADOOP_ENV);
  const [first, ...others] = launches;
  const start = (each: readonly RmLaunch[]): Promise<unknown> =>
    Promise.all(each.map((launch) => startResourceManager(machine, files, launch)));
  if (needsZooKeeper) await zookeeper.address();
  if (first) await start([first]);
  if (needsTransition) {
    await start(others);
    if (!(await daemons.activeIdent())) await makeActive(machine, first?.ident ?? '');
  } else if (others.length > 0) {
    const deadlineMs = Date.now() + ELECTION_WITHIN_MS;
    while (daemons.pidOf('resourcemanager') && !(await daemons.activeIdent()) && Date.now() < deadlineMs)
      await delay(POLL_MS);
  }
  await Promise.all([needsTransition || start(others), meanwhile?.()]);
}

/** Resolves when it serves, as the active one or as a standby, or has died. */
export async function startResourceManager(
  { daemons, zookeeper }: Machine,
  files: ConfFiles,
  launch: RmLaunch,
): Promise<void> {
  // It would wait for a quarter of an hour.
  if (zookeeper.pid === undefined && bootPlan(new ConfFolder(files), HADOOP_ENV).waitsForZooKeeper)
    throw new NotModelled('a state store whose ZooKeeper is down');
  await daemons.start('resourcemanager', daemons.enrol(launch));
}

async function makeActive({ java, site }: Machine, id: string): Promise<void> {
  const jvm = java.launch({
    mainClass: 'yarn.client.cli.RMAdminCLI',
    args: ['-transitionToActive', '--forceactive', id],
    user: DEFAULT_USER,
    confDir: site.confDir,
    cwd: `${site.folder}/tmp`,
    logLevel: 'WARN',
  });
  jvm.stdout.resume();
  jvm.stderr.resume();
  await once(jvm, 'close');
}
