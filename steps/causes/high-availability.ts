import { ConfFolder } from '../../engine/conf/conf-folder.ts';
import { Configuration } from '../../engine/conf/configuration.ts';
import type { Setting } from '../../engine/conf/setting.ts';
import { HadoopException, NotModelled } from '../../engine/errors.ts';
import { failsOverByItself, haIds, isHaEnabled } from '../../engine/ha/addresses.ts';
import { causeOf, firstLine } from '../../explain/conf.ts';
import { describeSetting, whereOf } from '../../explain/explanation.ts';
import type { HaSighting } from '../ha-states.ts';
import type { Cause } from '../verdict.ts';
import { code } from '../wording.ts';
import type { LabWorld } from '../world.ts';
import { limitBehind, unmodelledSetting } from './our-limits.ts';
import type { Goal } from './script.ts';

const HA = 'yarn.resourcemanager.ha';

export const RUNS_DAEMONS: Goal = {
  mentions: [/resourcemanager|zkServer|zookeeper|kill/i],
  claim: /active|standby/i,
  does: 'starts or stops a ResourceManager',
  next: 'Look in the handout for how each ResourceManager is started.',
};

/** Why the ResourceManagers are not in the states that a step expects. `id` is the one that it asks about. */
export async function whyHaStatesAreSo(world: LabWorld, seen: readonly HaSighting[], id?: string): Promise<Cause> {
  const { cluster } = world;
  const evidence = cluster.evidence();
  const limit = (world.probe ? undefined : limitBehind(world.work, [RUNS_DAEMONS])) ?? unmodelledSetting(evidence);
  if (limit) return limit;
  const found = `${seen.map((each) => `${each.id === undefined ? 'The one ResourceManager' : code(each.id)} is ${each.state}`).join(', and ')}.`;
  const because = (why: string, setting: Setting | undefined, next: string): Cause => ({
    found: seen.length > 0 ? found : 'No ResourceManager answers.',
    where: setting && (whereOf([setting]) ?? { file: 'yarn-site.xml' }),
    why: setting ? `${why} ${describeSetting(setting)}.` : why,
    next,
  });
  const down = seen.find((each) => each.state === 'down' && (id === undefined || each.id === id));
  const refusal = evidence.decisions
    .filter((each) => each.kind === 'conf-refused')
    .findLast(({ daemon, during }) => daemon === 'ResourceManager' && during === 'start');
  if (refusal && (down || seen.length === 0))
    return { found: `A ResourceManager did not start: ${code(firstLine(refusal.error))}.`, ...causeOf(refusal.error) };
  const conf = await yarnConf(world);
  if (!isHaEnabled(conf))
    return because('There is no pair.', conf.setting(`${HA}.enabled`), 'Begin with the switch for high availability.');
  if (id !== undefined && !haIds(conf).includes(id))
    return because(`None has the id ${code(id)}.`, conf.setting(`${HA}.rm-ids`), 'Compare the ids with the handout.');
  if (!failsOverByItself(conf) && !seen.some(({ state }) => state === 'active')) {
    const why = 'Without an election, a standby stays one until an administrator makes it active.';
    return because(
      why,
      conf.setting(`${HA}.automatic-failover.enabled`),
      'Decide who is to notice that the active one has gone.',
    );
  }
  if (down) {
    const why = `Nothing answers at ${code(down.origin)}. It was never started, or it was stopped and nothing starts it again.`;
    return because(why, undefined, 'Run `jps -m` and `yarn rmadmin -getAllServiceState` after your last command.');
  }
  const why = seen.some(({ state }) => state === 'active')
    ? 'The one that holds the lock in ZooKeeper is active until it stops or its session expires.'
    : 'An election needs ZooKeeper, and a free lock. One that dies keeps its lock until its session expires, and one that is forced to stand by keeps it for good.';
  return because(
    why,
    conf.setting('hadoop.zk.timeout-ms'),
    'Run `zkServer.sh status`, and look at how long a session lasts.',
  );
}

/** As the files on disk have it. Files that cannot be read have no settings. */
export async function yarnConf({ cluster }: LabWorld): Promise<Configuration> {
  try {
    return new ConfFolder(await cluster.readConf()).load('mapreduce', 'root', {});
  } catch (error) {
    if (error instanceof HadoopException || error instanceof NotModelled) return Configuration.of([]);
    throw error;
  }
}
