import { existsSync } from 'node:fs';
import { SingleBar } from 'cli-progress';
import { type ClassOptions, gradeClass } from '../../grader/class/grade-class.ts';
import { InputError, messageOf } from '../../grader/errors.ts';
import type { Grader } from '../../grader/grader.ts';
import { loadLab } from '../../grader/lab/load.ts';
import type { ClassResult, ClassView } from '../../model/class.ts';
import { renderClassReport } from '../../reports/class/class-report.ts';
import { renderStaffView } from '../../reports/class/staff-view.ts';
import { openPrinter, type Printer } from '../../reports/pdf.ts';
import { renderStudentReport } from '../../reports/student-report.ts';
import type { ClassCommandOptions } from '../commands/class.ts';
import { EXIT } from '../exit-status.ts';
import { print, printJson, shellWord, warn } from '../terminal.ts';
import { classSummary } from './summary.ts';

/** While one student is in a worker, this thread reads the next one's files and writes the last one's pages. */
const LANES_PER_WORKER = 3;

interface Setting {
  readonly labName: string;
  readonly submissions: string;
  readonly grader: Pick<Grader, 'grade'>;
  readonly workers: number;
}

export async function runClass(
  { labName, submissions, grader, workers }: Setting,
  options: ClassCommandOptions,
): Promise<number> {
  const startMs = performance.now();
  const lab = await loadLab(labName);
  const printer = options.pdf ? await openPrinter().catch(refusePdf) : undefined;
  const bar = progressBar('Grading');
  const results: ClassResult[] = [];
  try {
    const { view, reused } = await gradeClass({
      lab,
      grader,
      submissions,
      out: options.out,
      gradebook: options.gradebook,
      column: options.column,
      isReleased: options.release ?? false,
      lanes: LANES_PER_WORKER * workers,
      adapter: options.hadoop ?? 'embedded',
      command: ['yarnlab', ...process.argv.slice(2).map(shellWord)].join(' '),
      outWord: shellWord(options.out),
      pages: { report: renderStudentReport, staffView: renderStaffView, index: renderClassReport },
      printPdfs: printer && printPdfsWith(printer),
      onResult: (result, index, total) => {
        if (options.json) results[index] = result;
        bar.advance(total);
      },
    });
    if (options.json) printJson({ results, unmatched: view.unmatched, changes: view.changes });
    else print(classSummary(view, { out: options.out, reused, elapsedMs: performance.now() - startMs }));
    return exitStatusOf(view);
  } finally {
    bar.stop();
    await printer?.close();
  }
}

function refusePdf(error: unknown): never {
  throw new InputError(`--pdf needs a browser: ${messageOf(error).split('\n')[0]}`);
}

function printPdfsWith(printer: Printer): ClassOptions['printPdfs'] {
  return async (folder, slugs) => {
    const missing = slugs.filter((slug) => !existsSync(folder.report(slug, 'pdf')));
    const bar = progressBar('Printing');
    try {
      for (const slug of missing) {
        folder.write(folder.report(slug, 'pdf'), await printer.print(folder.report(slug)));
        bar.advance(missing.length);
      }
    } finally {
      bar.stop();
    }
  };
}

/** On standard error, and only if that is a terminal. It leaves the cursor and wrapping alone, so Ctrl-C leaves nothing to undo. */
function progressBar(label: string): { advance(total: number): void; stop(): void } {
  const bar = new SingleBar({
    format: `${label} {bar} {value} / {total}, {eta_formatted} left`,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 30,
    etaBuffer: 100,
    linewrap: true,
    clearOnComplete: true,
    stopOnComplete: true,
  });
  let done = 0;
  return {
    advance(total) {
      if (done === 0) bar.start(total, 0);
      bar.update(++done);
    },
    stop: () => bar.stop(),
  };
}

/** A low score, or a write-up that waits, is no fault. */
function exitStatusOf({ students }: ClassView): number {
  const concerns = students.flatMap((student) => student.concerns);
  const badMarks = concerns.filter(({ kind }) => kind === 'bad-mark');
  for (const { message } of badMarks) warn(message.replaceAll('`marks.csv`', 'marks.csv'));
  if (concerns.some(({ kind }) => kind === 'error')) return EXIT.fault;
  return badMarks.length > 0 ? EXIT.usage : EXIT.ok;
}
