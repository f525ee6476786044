import type { Ask, MasterContext, Submission } from '../framework/application-master.ts';
import type { ContainerLaunch } from '../framework/container-program.ts';
import { type Routine, sleep } from '../process.ts';
import type { Resource } from '../resource.ts';

/** An application reduced to what a scheduler sees of it: so many containers of one size, each held for a time. */
interface Batch extends Pick<Submission, 'id' | 'name' | 'user' | 'queue' | 'priority' | 'masterResource'> {
  readonly tasks: number;
  readonly taskResource: Resource;
  readonly taskMs: number;
}

const HEARTBEAT_MS = 1000;

export function batchApplication(batch: Batch): Submission {
  const launch = { env: {}, services: [] };
  const task = { ...launch, command: `sleep ${batch.taskMs / 1000}`, run: hold.bind(null, batch.taskMs) };
  return { ...batch, type: 'YARN', master: { ...launch, command: 'batch', run: direct.bind(null, batch, task) } };
}

function* hold(durationMs: number): Routine<number> {
  yield* sleep(durationMs);
  return 0;
}

/** Asks for everything at once, and asks again for any task that it loses. */
function* direct({ tasks, taskResource }: Batch, task: ContainerLaunch, context: MasterContext): Routine<number> {
  const session = context.register({ heartbeatMs: HEARTBEAT_MS });
  let [running, done, asked] = [0, 0, 0];
  while (done < tasks) {
    const wanted = tasks - done - running;
    const asks: Ask[] = wanted === asked ? [] : [{ priority: 1, resource: taskResource, count: wanted, role: 'task' }];
    const { allocated, completed } = session.allocate({ asks, progress: done / tasks });
    for (const container of allocated) session.startContainer(container, task);
    running += allocated.length - completed.length;
    done += completed.filter(({ exitStatus }) => exitStatus === 0).length;
    asked = wanted - allocated.length;
    if (tasks - done - running !== asked) session.wake();
    if (done < tasks) yield* session.nextHeartbeat();
  }
  session.unregister('SUCCEEDED', '', '');
  return 0;
}
