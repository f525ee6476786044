// A process of its own that outlives yarnlab. Its standard input closes when the thread that owns the cluster ends in
// any way, `kill -9` included, and it then clears the cluster away.
import { text } from 'node:stream/consumers';
import { clearOut } from './processes.ts';

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
const [, , folder] = process.argv;
await text(process.stdin).catch(() => {});
if (folder) await clearOut(folder);
