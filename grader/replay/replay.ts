import type { Cluster, ClusterFactory } from '../../cluster/port.ts';
import { runScript, type ScriptOptions } from '../../cluster/shell/run-script.ts';
import type { Notice } from '../../model/finding.ts';
import { readMetrics } from '../../steps/rest.ts';
import { SCRIPT, type Work, type WorkFile } from '../../steps/work.ts';
import { confOf } from '../files/conf.ts';
import type { Lab } from '../lab/lab.ts';
import type { Submission } from '../submission/submission.ts';
import { WorkingFolder } from '../submission/working-folder.ts';
import { AllowedEdits } from './allowed-edits.ts';
import { LastSeen, type Sighting } from './last-seen.ts';
import { distinct, notModelledNotices, scriptNotices } from './notices.ts';

/** On the cluster's clock: how long jobs that outlive the script are given to end. */
const SETTLE_WITHIN_MS = 3_600_000;

export interface ReplayOptions extends Pick<ScriptOptions, 'onProgress' | 'stopAt'> {
  readonly lab: Lab;
  readonly submission: Submission;
  readonly boot: ClusterFactory;
  /** Conf files that the script starts with as the starter has them, whatever was handed in. */
  readonly pristine?: readonly string[];
}

export interface Replay extends Work, Sighting {
  /** When the script began, on the cluster's clock. */
  readonly startMs: number;
  readonly notices: readonly Notice[];
  /** The conf files that were handed in edited, and that the script then edited again. */
  readonly editedTwice: readonly string[];
}

/** Boots on the starter's conf, puts the student's files on disk, runs the script, and lets running jobs end. */
export async function withReplay<T>(options: ReplayOptions, use: (replay: Replay) => Promise<T>): Promise<T> {
  const { lab, submission, boot, onProgress, stopAt } = options;
  const folder = new WorkingFolder(lab, submission, options.pristine);
  const starterConf = confOf(lab.starter);
  const edits = new AllowedEdits(starterConf, lab.editable);
  const cluster = await boot(starterConf);
  try {
    const lastSeen = new LastSeen(cluster);
    const startMs = cluster.nowMs();
    const idleMetrics = (await readMetrics(cluster)) ?? {};
    const script = folder.fileAfter(SCRIPT, folder.files);
    const { journal, files } = await runScript({
      cluster: overriding(cluster, {
        start: lastSeen.start,
        writeConf: (conf) => cluster.writeConf(edits.filter(conf)),
      }),
      script: { file: SCRIPT, text: 'text' in script ? script.text : '' },
      files: folder.files,
      mode: 'replay',
      onProgress,
      stopAt,
    });
    await cluster.writeConf(edits.filter(confOf(files)));
    await cluster.until(() => isQuiet(cluster), SETTLE_WITHIN_MS);

    const known = new Map<string, WorkFile>([[SCRIPT, script]]);
    const file = (name: string): WorkFile => {
      const each = known.get(name) ?? folder.fileAfter(name, files);
      known.set(name, each);
      return each;
    };
    const notices = distinct([
      ...folder.notices,
      ...edits.notices,
      ...scriptNotices(journal),
      ...notModelledNotices(cluster.evidence()),
    ]);
    return await use({
      cluster,
      journal,
      idleMetrics,
      boot,
      file,
      startMs,
      notices,
      editedTwice: folder.editedTwice(files),
      ...(await lastSeen.sighting()),
    });
  } finally {
    await cluster.stop();
  }
}

function overriding(cluster: Cluster, overrides: Partial<Cluster>): Cluster {
  return new Proxy(cluster, { get: (target, name: keyof Cluster) => overrides[name] ?? target[name]?.bind(target) });
}

async function isQuiet(cluster: Cluster): Promise<boolean> {
  return (
    (await cluster.applications()).every(({ finishedTime }) => finishedTime > 0) && !(await cluster.isWindingDown())
  );
}
