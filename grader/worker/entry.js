// Plain JavaScript, because a worker thread does not inherit the main thread's TypeScript loader.
import { workerData } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

register({ tsconfig: false });

// tinypool keeps the first element for itself.
const [, taskModule] = workerData;
export default (await import(taskModule)).perform;
