import { Bash, type CommandName, defineCommand, latin1FromBytes, type SimpleCommandNode } from 'just-bash';
import { INTERPRETER_LIMIT_MESSAGE, INTERPRETER_LIMITS, STOPPED } from '../limits.ts';
import type { Device } from '../machine/disk.ts';
import type { Machine } from '../machine/machine.ts';
import { openPipe } from '../machine/streams.ts';
import type { Task } from '../machine/task.ts';
import { literal, walk } from '../syntax/nodes.ts';
import { DEVICES } from '../syntax/wiring.ts';
import { TOOLS } from './names.ts';
import { notModelled, type Process } from './process.ts';

/** How just-bash's tools refuse what GNU's may well accept. */
const GAP =
  /^.*(invalid option|unrecognized option|unknown (option|predicate|function)|(not |un)supported|not implemented).*$/im;
const CALL_BACK = '__call';

/** just-bash with nothing but its tools, and the process that each task is running one for. */
interface Toolbox {
  readonly bash: Bash;
  readonly callers: Map<Task, Process>;
}

const toolboxes = new WeakMap<Machine, Toolbox>();

/** Runs one of just-bash's own tools, such as `grep`. */
export async function runTool(process: Process): Promise<number> {
  const { machine, name, args, cwd, env, stdin, stdout, stderr } = process;
  const { task } = machine;
  const { bash, callers } = toolboxOf(machine);
  const devices = new Map<string, Device>([
    [DEVICES.stdout, { write: stdout }],
    ['/dev/stdout', { write: stdout }],
    ['/dev/stderr', { write: stderr }],
    ['/dev/stdin', { read: () => stdin }],
  ]);
  const outer = callers.get(task) ?? process;
  callers.set(task, process);
  const result = await task.withDevices(
    (path) => devices.get(path),
    // The redirection gives us bytes. A result's `stdout` may be either text or bytes.
    () =>
      bash.exec(`command /usr/bin/${name} >>${DEVICES.stdout}`, {
        ...{ args: [...args], cwd, env: { ...env, PWD: cwd }, replaceEnv: true, rawScript: true },
        ...{ stdin: Buffer.from(stdin).toString('latin1'), stdinKind: 'bytes' },
      }),
  );
  callers.set(task, outer);
  const complaint = result.stderr.replace(`/usr/bin/${name}`, name);
  const [limit] = (result.exitCode !== 0 && INTERPRETER_LIMIT_MESSAGE.exec(complaint)) || [];
  const [gap] = (result.exitCode !== 0 && GAP.exec(complaint)) || [];
  if (limit) machine.stop(`too much work for \`${name}\``);
  else if (gap) notModelled(process, `this use of \`${name}\` (${gap})`);
  else stderr(complaint);
  return result.exitCode;
}

function toolboxOf(machine: Machine): Toolbox {
  const known = toolboxes.get(machine);
  if (known) return known;
  const callers = new Map<Task, Process>();
  // What `xargs`, `env` or `find -exec` starts comes back to us, since it may be any program.
  const callBack = defineCommand(CALL_BACK, async (argv, context) => {
    const output = openPipe((limit) => machine.stop(limit));
    const stdin = Buffer.from(latin1FromBytes(context.stdin), 'latin1');
    const caller = callers.get(machine.task) as Process;
    const env =
      caller.name === 'env'
        ? Object.fromEntries([...context.env].filter(([name]) => /^[A-Za-z_]/.test(name)))
        : caller.env;
    const changes = { env, cwd: context.cwd, stdin, stdout: caller.name === 'awk' ? output.write : caller.stdout };
    const exitCode = await machine.guarded(
      () => caller.run(argv[0] === 'command' ? argv.slice(1) : argv, changes),
      STOPPED,
    );
    return { exitCode, stdout: Buffer.from(output.read()).toString(), stderr: '' };
  });
  const bash = new Bash({
    fs: machine.disk,
    cwd: '/',
    commands: [...TOOLS] as CommandName[],
    customCommands: [callBack],
    executionLimits: INTERPRETER_LIMITS,
  });
  bash.registerTransformPlugin({
    name: 'call back',
    transform({ ast }) {
      const isOurs = ast.statements[0]?.sourceText?.endsWith(DEVICES.stdout);
      if (!isOurs) walk(ast, (node) => node.type !== 'SimpleCommand' || redirectToUs(node as SimpleCommandNode));
      return { ast };
    },
  });
  const toolbox = { bash, callers };
  toolboxes.set(machine, toolbox);
  return toolbox;
}

function redirectToUs(node: SimpleCommandNode): true {
  if (node.name) Object.assign(node, { name: literal(`/bin/${CALL_BACK}`), args: [node.name, ...node.args] });
  return true;
}
