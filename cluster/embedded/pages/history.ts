import type { HistoryServer, KeptJob } from '../../../engine/history/history-server.ts';
import { counterTable, diagnosticsOf, tasksOf, timesOf } from '../../../engine/history/job-record.ts';
import type { JobView, PageContent } from '../../../model/ui.ts';
import { applicationIdOfJob } from '../history/job-ids.ts';

const MOST_JOBS = 100;
const MOST_ATTEMPTS = 200;

const PAGE = /^\/jobhistory(?:\/app|\/(?:job|jobcounters|tasks|attempts)\/(job_\d+_\d+)(?:\/\w+){0,2})?$/;

/** Undefined if that is no page of ours. A job's counters, tasks and attempts are all on its one page. */
export function historyPage(server: HistoryServer | undefined, path: string): PageContent | undefined {
  const [isPage, id] = PAGE.exec(path) ?? [];
  if (!isPage) return undefined;
  if (!server) {
    const sentences = ['Start it with `mapred --daemon start historyserver`.'];
    return { kind: 'problem', title: 'The job history server is not running', sentences };
  }
  if (id === undefined) {
    const jobs = server.jobs().reverse();
    return { kind: 'jobs', jobs: jobs.slice(0, MOST_JOBS).map(viewOf), omitted: Math.max(0, jobs.length - MOST_JOBS) };
  }
  const job = server.job(id);
  const sentences = [
    `The job history server does not know \`${id}\`. It has a job only once the ApplicationMaster has ended it and left its files.`,
  ];
  return job ? jobPage(job) : { kind: 'problem', title: 'Not found', sentences };
}

function jobPage(job: KeptJob): PageContent {
  const attempts = tasksOf(job.submitted).flatMap((task) => task.attempts);
  return {
    kind: 'job',
    job: viewOf(job),
    attempts: attempts.slice(0, MOST_ATTEMPTS).map((attempt) => {
      const container = attempt.launch?.container;
      return {
        id: attempt.id,
        state: attempt.end?.state ?? '',
        host: container?.host ?? '',
        logsPath: `/node/containerlogs/${container?.id}/${encodeURIComponent(job.user)}`,
        diagnostics: diagnosticsOf(attempt),
        ...timesOf(attempt),
      };
    }),
    omitted: Math.max(0, attempts.length - MOST_ATTEMPTS),
    counters: counterTable(job),
  };
}

function viewOf({ submitted, name, user, queue, submitMs, startMs, finishMs, outcome }: KeptJob): JobView {
  const { id, splits, reduces, status } = submitted;
  return {
    ...{ id, applicationId: applicationIdOfJob(id), name, user, queue, submitMs, startMs, finishMs },
    ...{ state: outcome.state, diagnostics: outcome.diagnostics, maps: splits.length, reduces, isUber: status.isUber },
  };
}
