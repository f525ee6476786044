import type { Engine } from '../../engine/engine.ts';
import { NotModelled } from '../../engine/errors.ts';
import type { RmDaemon, RmLaunch } from '../../engine/ha/rm-daemon.ts';
import { type Routine, sleep } from '../../engine/process.ts';
import { argumentsOf, pidFileOf, ZOOKEEPER_PID_FILE, zooKeeperScript } from '../resource-manager-launch.ts';
import type { CommandContext } from './command.ts';

const ZOOKEEPER_PID = 1988;
const FIRST_PID = 4100;

/** A daemon that `kill` can end. */
interface Killable {
  readonly pid: number;
  readonly pidFile: string;
  readonly className: string;
  readonly args: readonly string[];
  end(how: 'stop' | 'crash'): void;
}

export function resourceManagerPid({ resourceManagers }: Engine, { ident }: RmLaunch): number | undefined {
  const daemon = resourceManagers.running.get(ident);
  return daemon && pidOf(daemon);
}

function pidOf({ startNumber }: RmDaemon): number {
  return FIRST_PID + ((startNumber * 61) % 5000);
}

/** ZooKeeper and the ResourceManagers, those that run. */
export function killables({ zooKeeper, resourceManagers }: Engine): Killable[] {
  const server = { pid: ZOOKEEPER_PID, pidFile: ZOOKEEPER_PID_FILE, className: 'QuorumPeerMain', args: [] };
  return [
    ...(zooKeeper.isRunning ? [{ ...server, end: () => zooKeeper.stop() }] : []),
    ...[...resourceManagers.running.values()].map((daemon) => ({
      pid: pidOf(daemon),
      pidFile: pidFileOf('resourcemanager', daemon.launch.ident),
      className: 'ResourceManager',
      args: argumentsOf(daemon.launch),
      end: (how: 'stop' | 'crash') => resourceManagers.stop(daemon, how),
    })),
  ];
}

/** `kill -SIGNAL PID`, as the shell passes it on for a process in `Cluster.pidFiles`. */
export async function killCommand({ engine, args: [signal, pid] }: CommandContext): Promise<number> {
  const daemon = killables(engine).find((each) => `${each.pid}` === pid);
  if (!daemon) throw new NotModelled('signals to a process that the script did not start');
  daemon.end(signal === '-KILL' ? 'crash' : 'stop');
  return 0;
}

export function* zooKeeperCommand({ engine: { zooKeeper }, args, out }: CommandContext): Routine<number> {
  const { text, exitCode, actions } = zooKeeperScript(args, zooKeeper.isRunning ? ZOOKEEPER_PID : undefined);
  for (const action of actions) {
    if (zooKeeper.isRunning === (action === 'stop')) zooKeeper[action]();
    yield* sleep(1000);
  }
  out(text);
  return exitCode;
}
