import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runInSandbox } from '../../grader/run.ts';
import { place, warn } from '../terminal.ts';

export function run(script: string, options: { readonly dir?: string }): Promise<number> {
  const folder = options.dir ?? (existsSync(join(dirname(script), 'conf')) ? dirname(script) : '.');
  return runInSandbox(script, folder, (message) => {
    if ('stream' in message) process[message.stream].write(message.text);
    else warn(`${message.notice.where ? `${place(message.notice.where)}: ` : ''}${message.notice.message}`);
  });
}
