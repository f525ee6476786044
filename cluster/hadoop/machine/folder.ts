import { spawn } from 'node:child_process';
import { mkdtemp, realpath } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { clearOut, killMarked } from './processes.ts';

interface KeptFolder {
  readonly path: string;
  /** Ends every process that is marked with the folder, and deletes it. */
  release(): Promise<void>;
}

/** What the folders of this process's clusters start with, in all of its threads. */
async function ownPrefix(): Promise<string> {
  // Hadoop puts paths into shell commands, URIs and comma-separated lists without quoting them.
  const parent = await realpath(/^[\w./-]+$/.test(tmpdir()) ? tmpdir() : '/tmp');
  return join(parent, `yarnlab-${process.pid}-`);
}

/** A private temporary folder that goes away, with its processes, however this thread ends. */
export async function keepFolder(): Promise<KeptFolder> {
  const path = await mkdtemp(await ownPrefix());
  const loader = createRequire(import.meta.url).resolve('tsx');
  const script = fileURLToPath(new URL('./keeper.ts', import.meta.url));
  const keeper = spawn(process.execPath, ['--import', loader, script, path], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return {
    path,
    async release(): Promise<void> {
      await clearOut(path);
      keeper.kill('SIGKILL');
    },
  };
}

/** With this, the JVMs are gone before the prompt returns. Without it the keeper ends them a moment later. */
export async function killClustersOnSignals(): Promise<void> {
  const prefix = await ownPrefix();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      killMarked(prefix);
      process.kill(process.pid, signal);
    });
  }
}
