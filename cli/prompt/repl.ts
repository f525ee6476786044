import { messageOf } from '../../grader/errors.ts';
import { paint, printable } from '../terminal.ts';
import type { Checker } from './checker.ts';
import type { Console } from './console.ts';
import { adviceOn, HELP, type OwnCommand, ownCommandIn } from './own-commands.ts';
import type { SessionThread } from './session-thread.ts';

const CLEAR_SCREEN = '\x1b[H\x1b[2J';

interface Repl {
  readonly folder: string;
  readonly console: Console;
  readonly session: SessionThread;
  readonly checker: Checker;
}

/** Reads and runs commands until the student leaves. */
export async function converse(repl: Repl): Promise<void> {
  const { console, session, folder } = repl;
  for (;;) {
    await session.prompt();
    const text = await Promise.race([readCommand(repl), session.failure]);
    if (text === undefined) return;
    const own = ownCommandIn(text);
    const advice = adviceOn(text, folder);
    if (own === 'exit' || own === 'quit' || own === 'logout') return;
    if (own) await answer(own, repl);
    else if (advice) console.say(advice);
    else if (text.trim() !== '') await session.call('run', text);
  }
}

/** One line, or as many as bash would ask for. Undefined at the end of the input. */
async function readCommand({ console, session }: Repl): Promise<string | undefined> {
  const cwd = printable(session.status.cwd.replace(/^\/root(?=\/|$)/, '~'));
  let text = '';
  do {
    const typed = await console.read(text === '' ? `${paint('green', 'yarnlab')} ${paint('cyan', cwd)}$ ` : '> ');
    if (typed === 'cancelled') return '';
    if (typed === 'closed') return text === '' ? undefined : text.slice(0, -1);
    text += `${typed.line}\n`;
  } while (await session.call('needsMoreLines', text.slice(0, -1)));
  return text.slice(0, -1);
}

async function answer(command: OwnCommand, { folder, console, session, checker }: Repl): Promise<void> {
  if (command === 'help') console.print([HELP]);
  if (command === 'clear' && console.isTerminal) process.stdout.write(CLEAR_SCREEN);
  if (command === 'history') {
    const lines = (await session.call('commands')).flatMap((text) => text.split('\n'));
    for (const [index, line] of lines.entries()) console.print([`${`${index + 1}`.padStart(5)}  ${printable(line)}`]);
  }
  if (command === 'doctor') {
    await session.call('flush');
    const [{ diagnoseFolder }, { diagnosisLines }] = await Promise.all([
      import('../commands/doctor.ts'),
      import('../diagnosis-text.ts'),
    ]);
    await diagnoseFolder(folder).then(
      ({ diagnosis }) => console.print(diagnosisLines(diagnosis, 'conf')),
      (error) => console.say(messageOf(error)),
    );
  }
  if (command === 'check') {
    await session.call('flush');
    await checker.check().then(
      (lines) => console.print(lines),
      (error) => console.say(messageOf(error)),
    );
  }
}
