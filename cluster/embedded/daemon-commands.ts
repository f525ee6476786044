import type { Engine } from '../../engine/engine.ts';
import { NotModelled } from '../../engine/errors.ts';
import { bootPlan } from '../../engine/ha/boot.ts';
import type { RmLaunch } from '../../engine/ha/rm-daemon.ts';
import { type Routine, sleep } from '../../engine/process.ts';
import { alreadyRunning, launchIn } from '../resource-manager-launch.ts';
import type { Command, CommandContext } from './command.ts';
import { killables, resourceManagerPid } from './ha-commands.ts';

/** From the launcher's return until the daemon serves. A real one takes as long, so scripts must wait or retry. */
const START_MS = 3000;
const STOP_MS = 1000;

interface Daemon {
  readonly program: string;
  /** As `jps` shows it. */
  readonly className: string;
  /** Undefined for a daemon that the engine keeps running all the time. */
  readonly control?: { isRunning(engine: Engine): boolean; start(engine: Engine): void; stop(engine: Engine): void };
}

const DAEMONS: ReadonlyMap<string, Daemon> = new Map<string, Daemon>([
  ['namenode', { program: 'hdfs', className: 'NameNode' }],
  ['datanode', { program: 'hdfs', className: 'DataNode' }],
  ['resourcemanager', { program: 'yarn', className: 'ResourceManager' }],
  [
    'nodemanager',
    {
      program: 'yarn',
      className: 'NodeManager',
      control: {
        // A script has one machine to type at, so there it speaks for all the nodes.
        isRunning: (engine) => engine.nodeManagers.size > 0,
        start: (engine) => engine.startNodeManagers(),
        stop: (engine) => {
          for (const { host } of engine.nodes) engine.stopNodeManager(host);
        },
      },
    },
  ],
  [
    'historyserver',
    {
      program: 'mapred',
      className: 'JobHistoryServer',
      control: {
        isRunning: (engine) => engine.jobHistory.server !== undefined,
        start: (engine) => engine.jobHistory.startServer(),
        stop: (engine) => engine.jobHistory.stopServer(),
      },
    },
  ],
  [
    'timelineserver',
    {
      program: 'yarn',
      className: 'ApplicationHistoryServer',
      control: {
        isRunning: (engine) => engine.timeline.server !== undefined,
        start: (engine) => engine.timeline.startServer(),
        stop: (engine) => engine.timeline.stopServer(),
      },
    },
  ],
]);

function isRunning(engine: Engine, daemon: Daemon): boolean {
  return daemon.control?.isRunning(engine) ?? true;
}

function pidOf(name: string): number {
  return 2101 + 113 * [...DAEMONS.keys()].indexOf(name);
}

/** Returns only when the daemon serves or has died, which spares a script the race that it would have on a real machine. */
function* control(
  context: CommandContext,
  action: string,
  name: string,
  args: readonly string[] = [],
): Routine<number> {
  if (name === 'resourcemanager') return yield* controlResourceManager(context, action, launchIn(context.env, args));
  const { engine, err } = context;
  const daemon = DAEMONS.get(name) as Daemon;
  const running = isRunning(engine, daemon);
  if (action === 'status') return running ? 0 : 3;
  // Of several nodes, those that are down are started.
  const isWhole = name !== 'nodemanager' || engine.nodeManagers.size === engine.nodes.length;
  if (action === 'start' && running && isWhole) {
    err(alreadyRunning(name, pidOf(name)));
    return 1;
  }
  if (!daemon.control) throw new NotModelled(`stopping the ${daemon.className}`);
  if (action === 'stop') daemon.control.stop(engine);
  yield* sleep(action === 'stop' ? STOP_MS : START_MS);
  if (action === 'start' && !(isRunning(engine, daemon) && isWhole)) daemon.control.start(engine);
  return 0;
}

/** Several can run, each under its own `HADOOP_IDENT_STRING`. */
function* controlResourceManager({ engine, err }: CommandContext, action: string, launch: RmLaunch): Routine<number> {
  const { running } = engine.resourceManagers;
  const [daemon, pid] = [running.get(launch.ident), resourceManagerPid(engine, launch)];
  if (action === 'status') return daemon ? 0 : 3;
  if (action === 'start' && pid !== undefined) {
    err(alreadyRunning('resourcemanager', pid, launch.ident));
    return 1;
  }
  if (action === 'stop' && daemon) engine.resourceManagers.stop(daemon, 'stop');
  yield* sleep(action === 'stop' ? STOP_MS : START_MS);
  if (action === 'start' && !running.has(launch.ident)) engine.startResourceManager(launch);
  return 0;
}

/** `yarn --daemon start nodemanager` and the like. */
export function daemonCommand(program: string): Command {
  return function* (context) {
    const [action = '', name = '', ...args] = context.args;
    if (!['start', 'stop', 'status'].includes(action)) {
      context.err('ERROR: --daemon must be followed by either "start", "stop", or "status".\n');
      return 1;
    }
    if (DAEMONS.get(name)?.program !== program) throw new NotModelled(`\`${program} --daemon ${action} ${name}\``);
    return yield* control(context, action, name, args);
  };
}

/** `start-yarn.sh`, `stop-dfs.sh` and the like. */
export function scriptCommand(script: string): Command {
  const [action = '', group] = script.replace('.sh', '').split('-');
  const names = [
    ...(group === 'yarn' ? [] : ['namenode', 'datanode']),
    ...(group === 'dfs' ? [] : ['resourcemanager', 'nodemanager']),
  ];
  return function* (context) {
    if (action === 'stop' && group !== 'yarn') throw new NotModelled('stopping HDFS');
    let exitCode = 0;
    for (const name of action === 'stop' ? names.toReversed() : names) {
      const isOnWorkers = name !== 'resourcemanager';
      const daemons = name === 'namenode' ? 'namenodes on [localhost]' : `${name}${isOnWorkers ? 's' : ''}`;
      context.out(`${action === 'stop' ? 'Stopping' : 'Starting'} ${daemons}\n`);
      const err = (text: string): void => context.err(isOnWorkers ? `localhost: ${text}` : text);
      const { isSpread, launches } = bootPlan(context.engine.conf, context.engine.env);
      if (isOnWorkers || !isSpread) exitCode += yield* control({ ...context, err }, action, name);
      else for (const launch of launches) exitCode += yield* controlResourceManager(context, action, launch);
    }
    return exitCode;
  };
}

export async function jpsCommand({ engine, out, args }: CommandContext): Promise<number> {
  for (const [name, daemon] of DAEMONS)
    if (name !== 'resourcemanager' && isRunning(engine, daemon)) out(`${pidOf(name)} ${daemon.className}\n`);
  const showsArguments = args.some((word) => /^-\w*m/.test(word));
  for (const each of killables(engine))
    out(`${[each.pid, each.className, ...(showsArguments ? each.args : [])].join(' ')}\n`);
  out('3571 Jps\n');
  return 0;
}
