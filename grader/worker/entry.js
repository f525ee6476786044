// Plain JavaScript, because a worker thread does not inherit the main thread's TypeScript loader.
import { workerData } from 'node:worker_threads';
import { register } from 'tsx/esm/api';

register({ tsconfig: false });

// tinypool keeps the first element for itself.
const [, taskModule] = workerData;
// tinypool does not replace a worker that dies while it loads, and its queue would wait for ever. So each task is told.
export default await import(taskModule).then(
  ({ perform }) => perform,
  (error) => () => Promise.reject(new Error(error.message)),
);
