import { NotModelled } from '../errors.ts';

const MAX_TASKS_PER_JOB = 10_000;

/** Call it before building anything per task, so that a huge count is refused at once. */
export function checkTaskCount(count: number): void {
  if (count > MAX_TASKS_PER_JOB) throw new NotModelled(`a job of more than ${MAX_TASKS_PER_JOB} tasks`);
}

/** Retries are bounded too, since a job may ask for any number of them. */
export const MAX_RETRIES_PER_JOB = 10_000;
