import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';

/**
 * Every process of a cluster has this variable in its environment, set to the cluster's folder. A NodeManager starts
 * each container in a session of its own, so neither process groups nor parentage would find them all.
 */
export const MARK = 'YARNLAB_CLUSTER';

interface MarkedProcess {
  readonly pid: number;
  readonly commandLine: string;
}

/** The live processes of every cluster whose folder starts with `folder`. `having` is a further `NAME=value`. */
export function markedProcesses(folder: string, having?: string): MarkedProcess[] {
  const mark = `${MARK}=${folder}`;
  if (!existsSync('/proc/self/environ')) {
    return execFileSync('ps', ['axeww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 })
      .split('\n')
      .filter((line) => line.includes(` ${mark}`) && (having === undefined || line.split(' ').includes(having)))
      .map((line) => ({ pid: Number.parseInt(line, 10), commandLine: line }));
  }
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && `\0${readProc(name, 'environ')}`.includes(`\0${mark}`))
    .filter((name) => having === undefined || readProc(name, 'environ').split('\0').includes(having))
    .map((name) => ({ pid: Number(name), commandLine: readProc(name, 'cmdline').replaceAll('\0', ' ') }));
}

/** Empty for a process that has just ended or is another user's. */
function readProc(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** Returns when none is left. It blocks, so that a signal handler can use it. */
export function killMarked(folder: string, { having, sparedPid }: { having?: string; sparedPid?: number } = {}): void {
  const doomed = (): MarkedProcess[] => markedProcesses(folder, having).filter(({ pid }) => pid !== sparedPid);
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (let round = 0, left = doomed(); left.length > 0 && round < 500; round += 1) {
    for (const { pid } of left) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended by itself.
      }
    }
    Atomics.wait(pause, 0, 0, 20);
    left = doomed();
  }
}

/** Ends a cluster's processes and deletes its folder. */
export async function clearOut(folder: string): Promise<void> {
  killMarked(folder);
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  // A container that was being launched shows its mark only once its script has got as far as Java.
  await delay(100);
  killMarked(folder);
}
