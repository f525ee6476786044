// npx tsx bench/class.ts [--students 1000] [--jobs N] [--hadoop HOME]
// Times `yarnlab class` as a user runs it, from the zip to the last report. Exits with 1 if a target is missed.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parse } from 'csv-parse/sync';
import { submissionOf, writeCanvasZip } from './class-submissions.ts';

const MAX_MS_PER_STUDENT = 60;
const MAX_PEAK_MB = 1000;
const MIN_SPEED_UP = 1000;
/** Below this, start-up is too much of the time for the targets to apply. */
const TARGET_STUDENTS = 1000;

const BIN = fileURLToPath(new URL('../bin/yarnlab.js', import.meta.url));
/** Workers are threads, so the process's own figures cover them. */
const REPORT_USAGE = `data:text/javascript,import{writeSync}from'node:fs';import{isMainThread}from'node:worker_threads';
if(isMainThread)process.on('exit',()=>writeSync(3,JSON.stringify(process.resourceUsage())))`;

interface Measurement {
  readonly wallMs: number;
  readonly cpuMs: number;
  readonly peakMb: number;
  readonly stdout: string;
}

function measure(...args: string[]): Measurement {
  const startMs = performance.now();
  const run = spawnSync(process.execPath, ['--import', REPORT_USAGE, BIN, ...args], {
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
    encoding: 'utf8',
  });
  const wallMs = performance.now() - startMs;
  if (run.status !== 0)
    throw new Error(`yarnlab ${args.join(' ')} ended with ${run.status ?? run.signal}\n${run.stdout}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(run.output[3] ?? '');
  return { wallMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: (maxRSS * 1024) / 1e6, stdout: run.stdout };
}

function report(label: string, figure: string, isMet?: boolean): void {
  if (isMet === false) process.exitCode = 1;
  console.log(`${label.padEnd(26)}${figure}${isMet === undefined ? '' : isMet ? '  ok' : '  MISSED'}`);
}

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { students: text, jobs: text, hadoop: text } });
const students = Number(values.students ?? TARGET_STUDENTS);
const judged = (isMet: boolean): boolean | undefined => (students < TARGET_STUDENTS ? undefined : isMet);
const folder = mkdtempSync(join(tmpdir(), 'yarnlab-bench-'));
try {
  const [zip, out, first] = [join(folder, 'submissions.zip'), join(folder, 'results'), join(folder, 'first')];
  await writeCanvasZip(zip, students);
  const command = ['class', 'yarn-basics', zip, '--out', out, ...(values.jobs ? ['--jobs', values.jobs] : [])];
  const { wallMs, cpuMs, peakMb } = measure(...command);
  const grades: Record<string, string>[] = parse(readFileSync(join(out, 'grades.csv')), { bom: true, columns: true });
  const scores = grades.map((row) => row['raw score']);
  if (readdirSync(join(out, 'students')).length !== students || scores[0] !== '90')
    throw new Error('the class was not graded as it should be');

  report('machine', `${availableParallelism()} cores, ${cpus()[0]?.model}, Node ${process.version}`);
  report(
    'students',
    `${students}, of whom ${scores.filter((score) => score === '90').length} earn every automatic point`,
  );
  report('time', `${(wallMs / 1000).toFixed(1)} s`, judged(wallMs <= MAX_MS_PER_STUDENT * students));
  report('per student', `${(wallMs / students).toFixed(1)} ms (${(cpuMs / students).toFixed(1)} ms of processor time)`);
  report('peak memory', `${Math.round(peakMb)} MB`, judged(peakMb <= MAX_PEAK_MB));
  report('again, nothing changed', `${(measure(...command).wallMs / 1000).toFixed(1)} s`);

  if (values.hadoop !== undefined) {
    mkdirSync(first);
    for (const [name, content] of Object.entries(submissionOf(0))) writeFileSync(join(first, name), content);
    const real = measure(
      'grade',
      'yarn-basics',
      first,
      '--out',
      join(folder, 'real'),
      '--json',
      '--hadoop',
      values.hadoop,
    );
    const speedUp = real.wallMs / (wallMs / students);
    const { score } = JSON.parse(real.stdout);
    report(
      'first student on Hadoop',
      `${(real.wallMs / 1000).toFixed(1)} s, score ${score}`,
      String(score) === scores[0],
    );
    report('speed-up per student', `${Math.round(speedUp)} times`, judged(speedUp >= MIN_SPEED_UP));
  }
} finally {
  rmSync(folder, { recursive: true });
}
