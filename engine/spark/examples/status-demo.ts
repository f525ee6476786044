import { type Routine, sleep, waitUntil } from '../../process.ts';
import type { Example, ExampleContext } from './example.ts';

const TASKS = 10;
const SLEEP_MS = 2000;
const POLL_MS = 1000;

/** Two stages of tasks that only sleep, so it takes as long on any machine. */
export const STATUS_DEMO: Example = {
  name: 'status_api_demo.py',
  applicationName: 'PythonStatusAPIDemo',
  isPython: true,
  run,
};

function* run({ driver, print }: ExampleContext): Routine<void> {
  const job = driver.startJob(['reduceByKey', 'collect'].map((name) => ({ name, tasks: TASKS, taskMs: SLEEP_MS })));
  while (!job.isOver) {
    print(`Job ${job.id} status:  RUNNING\n`);
    for (const { id, running, outputs } of job.stages)
      print(`Stage ${id}: ${TASKS} tasks total (${running.size} active, ${outputs.size} complete)\n`);
    yield* sleep(POLL_MS);
    // The real one goes on printing the same lines, which would keep a cluster from ever being seen to stall.
    yield* waitUntil(driver.changed, () => job.isOver || job.runningTasks > 0);
  }
  yield* driver.finish(job);
  print(`Job results are: [${Array.from({ length: TASKS }, (_, key) => `(${key}, 1)`).join(', ')}]\n`);
}
