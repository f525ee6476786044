import type { MasterContext } from '../../framework/application-master.ts';
import type { SubmittedJob } from '../submitted-job.ts';
import { syslog } from '../syslog.ts';
import type { Task } from '../task/task-attempt.ts';

const ENABLED = 'yarn.app.mapreduce.am.job.recovery.enable';

/**
 * The tasks that an ApplicationMaster takes over from the one before, by id: those that had succeeded, each with the
 * attempts that had ended. A task that was still running starts afresh, and its failures are forgotten.
 */
export function recoverTasks({ job: { conf }, status }: SubmittedJob, context: MasterContext): Map<string, Task> {
  const finished = new Map(status.attempts.filter(({ task }) => task.winner).map(({ task }) => [task.id, task]));
  const isEnabled = conf.boolean(ENABLED, true);
  const kept = isEnabled ? finished : new Map<string, Task>();
  status.attempts = status.attempts.filter(({ task, end }) => end && kept.has(task.id));
  if (context.attempt === 1) return kept;

  const log = syslog(context, { logger: 'mapreduce.v2.app.MRAppMaster' });
  if (isEnabled) {
    log('Attempting to recover.');
    for (const id of kept.keys()) log(`Read from history task ${id}`);
    log(`Read completed tasks from history ${kept.size}`);
  } else log(`Not attempting to recover. Recovery disabled. To enable recovery, set ${ENABLED}`);
  const { applicationId } = context.container;
  const settings = [conf.setting(ENABLED)];
  context.trace.record({ kind: 'job-resumed', applicationId, finished: finished.size, kept: kept.size, settings });
  return kept;
}
