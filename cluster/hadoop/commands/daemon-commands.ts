import { NotModelled } from '../../../engine/errors.ts';
import { DAEMONS, type DaemonName, type Daemons } from '../daemons.ts';
import { markedProcesses } from '../machine/processes.ts';
import type { Site } from '../machine/site.ts';
import type { RealCommand } from './real-command.ts';

/** What `--daemon status` exits with for a daemon that is not running. */
const NOT_RUNNING = 3;

/** `yarn --daemon start nodemanager` and the like. As on the engine, a start returns once the daemon serves or has died. */
export async function controlDaemon(
  command: RealCommand,
  daemons: Daemons,
  program: string,
  [action = '', word = '']: readonly string[],
): Promise<number> {
  if (!['start', 'stop', 'status'].includes(action)) {
    command.write('stderr', 'ERROR: --daemon must be followed by either "start", "stop", or "status".\n');
    return 1;
  }
  const name = word as DaemonName;
  if (DAEMONS[name]?.program !== program)
    throw new NotModelled(`\`${program} --daemon ${action} ${word}\` with --hadoop`);
  const pid = daemons.pidOf(name);
  if (action === 'status') return pid === undefined ? NOT_RUNNING : 0;
  if (action === 'start' && pid !== undefined) {
    const advice = `Stop it first and ensure /tmp/hadoop-root-${name}.pid file is empty before retry.`;
    command.write('stderr', `${name} is running as process ${pid}.  ${advice}\n`);
    return 1;
  }
  await (action === 'start' ? daemons.start(name) : daemons.stop(name));
  return 0;
}

/** `start-yarn.sh`, `stop-dfs.sh` and the like, which a release runs through ssh. */
export async function runStartScript(command: RealCommand, daemons: Daemons, script: string): Promise<number> {
  const [, action, group] = /^(start|stop)-(all|dfs|yarn)\.sh$/.exec(script) ?? [];
  if (action === undefined) throw new NotModelled(`${script} with --hadoop`);
  const names: DaemonName[] = [];
  if (group !== 'yarn') names.push('namenode', 'datanode');
  if (group !== 'dfs') names.push('resourcemanager', 'nodemanager');
  let exitCode = 0;
  for (const name of action === 'stop' ? names.toReversed() : names) {
    const verb = action === 'stop' ? 'Stopping' : 'Starting';
    command.write('stdout', `${verb} ${name === 'resourcemanager' ? name : `${name}s`}\n`);
    exitCode += await controlDaemon(command, daemons, DAEMONS[name].program, [action, name]);
  }
  return exitCode;
}

/** This cluster's JVMs and none of the host's others. */
export function jps(command: RealCommand, site: Site): number {
  for (const { pid, commandLine } of markedProcesses(site.folder)) {
    const [, name] =
      /^\S*\/java .* org\.apache\.hadoop\.[a-z\d.]+\.([A-Z]\w+)/.exec(commandLine.replace(/^ *\d+ /, '')) ?? [];
    // A job's client is started without the wrapper that `hadoop jar` puts around it.
    if (name) command.write('stdout', `${pid} ${name.replace(/^(ExampleDriver|SleepJob|FailJob)$/, 'RunJar')}\n`);
  }
  command.write('stdout', `${process.pid} Jps\n`);
  return 0;
}
