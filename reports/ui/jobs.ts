import type { JobView, Page } from '../../model/ui.ts';
import type { Content, View } from './applications.ts';

const toneOf = (state: string): string => ({ SUCCEEDED: 'passed', FAILED: 'failed' })[state] ?? 'review';

export function presentJobs({ jobs, omitted }: Content<'jobs'>, page: Page): View {
  return { title: 'Job history', jobs: jobs.map((job) => rowOf(job, page)), omitted };
}

export function presentJob({ job, attempts, omitted, counters }: Content<'job'>, page: Page): View {
  return {
    title: job.id,
    job: rowOf(job, page),
    attempts: attempts.map((attempt) => ({
      ...attempt,
      tone: toneOf(attempt.state),
      fromMs: Math.max(0, attempt.startMs - page.startMs),
      lengthMs: attempt.finishMs - attempt.startMs,
      // The rest is a stack trace, which the logs have.
      reason: attempt.diagnostics.split('\n')[0],
    })),
    omitted,
    counters,
  };
}

function rowOf(job: JobView, { startMs }: Page): object {
  return {
    ...job,
    tone: toneOf(job.state),
    submittedAfterMs: Math.max(0, job.submitMs - startMs),
    lengthMs: job.finishMs - job.startMs,
  };
}
