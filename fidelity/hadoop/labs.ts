import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { bootEmbedded } from '../../cluster/embedded/embedded-cluster.ts';
import { bootHadoop } from '../../cluster/hadoop/hadoop-cluster.ts';
import type { Installation } from '../../cluster/hadoop/install/installation.ts';
import type { ClusterFactory } from '../../cluster/port.ts';
import { connectRemote } from '../../cluster/remote/remote-cluster.ts';
import { type GradeOptions, gradeSubmission } from '../../grader/grade.ts';
import { loadLab, readLabFolder } from '../../grader/lab/load.ts';
import { loadSteps } from '../../grader/scenarios.ts';
import type { Result } from '../../model/result.ts';
import type { Trial } from './trial.ts';

type Work = Omit<GradeOptions, 'boot'>;

/** The solution and each known mistake of every bundled lab. */
export async function labTrials(): Promise<Trial[]> {
  const steps = await loadSteps();
  const trials: Trial[] = [];
  for (const name of await readdir(new URL('../../features', import.meta.url))) {
    const lab = await loadLab(name);
    const solution = await readLabFolder(join(lab.folder, 'solution'));
    const mistakes = (await readdir(join(lab.folder, 'mistakes'))).map((mistake) => `mistakes/${mistake}`);
    for (const example of ['solution', ...mistakes]) {
      const files = new Map([...solution, ...(await readLabFolder(join(lab.folder, example)))]);
      const work = { lab, steps, submission: { student: example, files, unread: [] } };
      trials.push({ name: `${name}/${example}`, run: (installation) => compare(work, installation) });
    }
  }
  return trials;
}

/** Grades on the engine and on real Hadoop, and by URL on the real cluster that the work was replayed on. */
async function compare(work: Work, installation: Installation): ReturnType<Trial['run']> {
  let byUrl: Result | undefined;
  let boots = 0;
  const boot: ClusterFactory = async (conf) => {
    const cluster = await bootHadoop(installation, conf);
    const stop = cluster.stop.bind(cluster);
    boots += 1;
    if (boots > 1) return cluster;
    const readThenStop = async (): Promise<void> => {
      const connect: ClusterFactory = (files) => connectRemote(cluster.resourceManagerUrl(), files);
      byUrl = await gradeSubmission({ ...work, boot: connect, isAlreadyDone: true }).finally(stop);
    };
    return Object.assign(cluster, { stop: readThenStop });
  };
  const engine = await gradeSubmission({ ...work, boot: bootEmbedded });
  const real = await gradeSubmission({ ...work, boot });
  const observed = byUrl?.checks.filter(({ outcome, manual }) => outcome !== 'review' || manual) ?? [];
  return {
    summary: `${real.score} points; ${real.checks.length} checks on Hadoop, ${observed.length} of them by URL`,
    differences: [...differences('on Hadoop', real.checks, engine), ...differences('by URL', observed, engine)],
  };
}

function differences(how: string, checks: Result['checks'], engine: Result): string[] {
  return checks.flatMap(({ id, outcome, finding }) => {
    const expected = engine.checks.find((check) => check.id === id);
    if (outcome === expected?.outcome && outcome !== 'error') return [];
    const reason = finding ?? expected?.finding;
    return `${id} is ${expected?.outcome} on the engine and ${outcome} ${how}: ${reason?.found} ${reason?.why}`;
  });
}
