// Keeps a folder, starts a marked process in a session of its own, as a container is, and names the folder.
import { spawn } from 'node:child_process';
import { isMainThread, parentPort } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
const { keepFolder } = await import('../machine/folder.ts');
const { MARK } = await import('../machine/processes.ts');
const { path } = await keepFolder();
spawn('sleep', ['120'], { detached: true, stdio: 'ignore', env: { PATH: process.env.PATH, [MARK]: path } });
if (isMainThread) process.stdout.write(path);
else parentPort.postMessage(path);
