import {
  attemptsOf,
  averageMs,
  counterTable,
  diagnosticsOf,
  type JobRecord,
  PHASES,
  successesOf,
  type TaskReport,
  tasksOf,
  timesOf,
  totalCountersOf,
} from '../../../engine/history/job-record.ts';
import type { TaskType } from '../../../engine/mapreduce/job.ts';
import { groupBy } from '../../../model/group-by.ts';

// What `mapred job -history` prints.

const TYPES = ['map', 'reduce'] as const;
const SLOWEST_LISTED = 10;
const rule = (length: number): string => '='.repeat(length);

/** `jobFile` is the job's conf as it was staged. `isFull` adds the tasks that succeeded, and every attempt. */
export function historyText(job: JobRecord, jobFile: string, isFull: boolean): string[] {
  const { submitted, outcome, submitMs, startMs, finishMs } = job;
  const tasks = tasksOf(submitted);
  const [succeeded, failed] = [tasks.filter((task) => task.successful), tasks.filter((task) => !task.successful)];
  return [
    ...[
      '',
      `Hadoop job: ${submitted.id}`,
      rule(37),
      `User: ${job.user}`,
      `JobName: ${job.name}`,
      `JobConf: ${jobFile}`,
    ],
    `Submitted At: ${moment(submitMs)}`,
    `Launched At: ${moment(startMs, submitMs)}`,
    `Finished At: ${moment(finishMs, startMs)}`,
    `Status: ${outcome.state}`,
    ...(totalCountersOf(job) ? counterLines(job) : []),
    ...['', rule(37)],
    ...summaryLines(tasks),
    ...(outcome.state === 'SUCCEEDED' ? analysisLines(job, tasks) : ['No Analysis available as job did not finish']),
    ...failed.flatMap((task) => taskLines(job, task)),
    ...(isFull ? [...succeeded.flatMap((task) => taskLines(job, task)), ...attemptLines(job, tasks)] : []),
    ...nodeLines(tasks, 'FAILED'),
    ...nodeLines(tasks, 'KILLED'),
  ];
}

function counterLines(job: JobRecord): string[] {
  const row = (...cells: string[]): string => cells.map((cell, at) => `|${cell.padEnd(at < 2 ? 30 : 10)}`).join('');
  const rows = counterTable(job).flatMap((group) =>
    group.rows.map(({ name, map, reduce, total }) =>
      row(group.name, name, ...[map, reduce, total].map((value) => value.toLocaleString('en-US'))),
    ),
  );
  const heading = `${row('Group Name', 'Counter name', 'Map Value', 'Reduce Value', 'Total Value')}|`;
  return ['Counters: ', '', heading, '-'.repeat(87), ...rows];
}

function summaryLines(tasks: readonly TaskReport[]): string[] {
  const row = (kind: string, type?: TaskType): string => {
    const attempts = type ? attemptsOf(tasks, type) : [];
    const count = (state: string): number => attempts.filter(({ end }) => end?.state === state).length;
    const times = attempts.map(timesOf);
    const firstMs = times.reduce((least, each) => Math.min(least, each.startMs), times[0]?.startMs ?? 0);
    const lastMs = times.reduce((most, each) => Math.max(most, each.finishMs), 0);
    const counts = [attempts.length, count('SUCCEEDED'), '', count('FAILED'), count('KILLED')];
    return [kind, ...counts, moment(firstMs), moment(lastMs, firstMs)].join('\t');
  };
  return [
    ...['', 'Task Summary', rule(28), 'Kind\tTotal\tSuccessful\tFailed\tKilled\tStartTime\tFinishTime', ''],
    ...[row('Setup'), row('Map', 'map'), row('Reduce', 'reduce'), row('Cleanup'), rule(28), ''],
  ];
}

function analysisLines(job: JobRecord, tasks: readonly TaskReport[]): string[] {
  const phases = (['map', 'shuffle', 'reduce'] as const).flatMap((phase) => {
    const attempts = successesOf(tasks, phase === 'map' ? 'map' : 'reduce');
    const slowest = attempts.toSorted((a, b) => PHASES[phase](b) - PHASES[phase](a));
    const best = slowest.at(-1);
    if (!best) return [];
    const last = attempts.reduce((a, b) => (timesOf(b).finishMs > timesOf(a).finishMs ? b : a));
    const lastMs = timesOf(last)[phase === 'shuffle' ? 'shuffledMs' : 'finishMs'];
    return [
      '',
      `Time taken by best performing ${phase} task ${best.task.id}: ${length(PHASES[phase](best))}`,
      `Average time taken by ${phase} tasks: ${length(averageMs(tasks, phase))}`,
      `Worse performing ${phase} tasks: `,
      'TaskId\t\tTimetaken',
      ...slowest.slice(0, SLOWEST_LISTED).map((each) => `${each.task.id} ${length(PHASES[phase](each))}`),
      `The last ${phase} task ${last.task.id} finished at (relative to the Job launch time): ${moment(lastMs, job.startMs)}`,
    ];
  });
  return ['', 'Analysis', rule(9), ...phases, rule(9)];
}

/** Hadoop repeats the heading for each task, and counts a task from the job's start. */
function taskLines({ submitted, startMs }: JobRecord, { id, type, successful, finishMs }: TaskReport): string[] {
  const isMap = type === 'map';
  return [
    '',
    `${successful ? 'SUCCEEDED' : 'FAILED'} ${type.toUpperCase()} task list for ${submitted.id}`,
    `TaskId\t\tStartTime\tFinishTime\tError${isMap ? '\tInputSplits' : ''}`,
    rule(52),
    `${id}\t${moment(startMs)}\t${moment(finishMs, startMs)}\t${isMap ? '\t' : ''}`,
  ];
}

function attemptLines({ submitted }: JobRecord, tasks: readonly TaskReport[]): string[] {
  return ['JOB_SETUP', 'MAP', 'REDUCE', 'JOB_CLEANUP'].flatMap((kind) => {
    const type = TYPES.find((each) => each.toUpperCase() === kind);
    const rows = (type ? attemptsOf(tasks, type) : []).map((attempt) => {
      const { startMs, shuffledMs, finishMs } = timesOf(attempt);
      const host = attempt.launch?.container.host;
      const fetched = type === 'reduce' ? `${moment(shuffledMs, startMs)}\t${moment(shuffledMs, shuffledMs)}` : '';
      const logs = `http://${host}:8042/tasklog?attemptid=${attempt.id}`;
      const times = `${moment(startMs)}\t${fetched}${moment(finishMs, startMs)}`;
      return `${attempt.id}\t${times}\t${host}\t${diagnosticsOf(attempt)}${logs}`;
    });
    const phases = type === 'reduce' ? '\tShuffleFinished\tSortFinished' : '';
    const heading = `TaskId\t\tStartTime${phases}\tFinishTime\tHostName\tError\tTaskLogs`;
    return ['', `${kind} task list for ${submitted.id}`, heading, rule(52), ...rows];
  });
}

function nodeLines(tasks: readonly TaskReport[], state: 'FAILED' | 'KILLED'): string[] {
  const attempts = TYPES.flatMap((type) => attemptsOf(tasks, type, state));
  const rows = [...groupBy(attempts, ({ launch }) => launch?.container.host)].map(
    ([host, own]) => `${host}\t${[...new Set(own.map(({ task }) => `${task.id}, `))].join('')}`,
  );
  return rows.length === 0 ? [] : ['', `${state} task attempts by nodes`, 'Hostname\tFailedTasks', rule(31), ...rows];
}

/** `5-Jan-2026 09:00:27 (4sec)`. Nothing for the time 0. */
function moment(timeMs: number, sinceMs?: number): string {
  if (timeMs === 0) return '';
  const [, day, month, year, time] = new Date(timeMs).toUTCString().split(' ');
  return `${Number(day)}-${month}-${year} ${time}${sinceMs ? ` (${length(timeMs - sinceMs)})` : ''}`;
}

/** `1hrs, 2mins, 3sec`. */
function length(durationMs: number): string {
  const seconds = Math.floor(durationMs / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}hrs, ` : ''}${minutes ? `${minutes}mins, ` : ''}${seconds % 60}sec`;
}
