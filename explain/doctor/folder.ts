import { ConfFolder, FILES_READ_BY, SCHEDULER_FILE } from '../../engine/conf/conf-folder.ts';
import { type ConfFiles, MalformedXml } from '../../engine/conf/xml.ts';
import { NotModelled } from '../../engine/errors.ts';
import type { NodeSpec } from '../../engine/nodemanager/node-manager.ts';
import { ALLOCATION_FILE } from '../../engine/scheduler/fair/allocation-file/file-watcher.ts';
import type { ConfFinding } from '../../model/diagnosis.ts';
import { listOf } from '../../model/wording.ts';
import { causeOf } from '../conf.ts';
import { finding } from './finding.ts';

export const SITE_FILES: readonly string[] = [...new Set(Object.values(FILES_READ_BY).flat())];
const MAX_NODES = 1000;

export interface ReadFolder {
  /** Without the files that cannot be read. */
  readonly folder: ConfFolder;
  readonly unreadable: ReadonlySet<string>;
  readonly nodes: readonly NodeSpec[];
  readonly findings: readonly ConfFinding[];
}

/** Parses each file by itself, so that one broken file hides nothing in another. */
export function readFolder(files: ConfFiles, listed: readonly NodeSpec[] | undefined): ReadFolder {
  const whole = new ConfFolder(files);
  const unreadable = new Set<string>();
  const findings: ConfFinding[] = [];
  for (const file of SITE_FILES) {
    try {
      whole.properties(file);
    } catch (error) {
      unreadable.add(file);
      if (error instanceof MalformedXml) {
        const { why, next } = causeOf(error);
        findings.push(finding('error', error.location, `${why} ${next}`));
      } else if (error instanceof NotModelled) {
        findings.push(finding('note', { file }, `This file was not checked: yarnlab does not model ${error.message}.`));
      } else throw error;
    }
  }
  const needed = files.has(ALLOCATION_FILE) ? /^(yarn|mapred)/ : /^(yarn|mapred|capacity)/;
  const missing = SITE_FILES.filter((file) => !files.has(file) && needed.test(file));
  if (missing[0] !== undefined && !lacksOnlyQueues(files)) {
    const message = `The folder has no ${listOf(missing)}, so the figures take Hadoop's defaults for ${missing.length > 1 ? 'them' : 'it'}.`;
    findings.push(finding('note', { file: missing[0] }, message));
  }
  const hosts = new Set(files.get('workers')?.replace(/#.*/g, '').match(/\S+/g));
  const nodes = listed ?? Array.from({ length: hosts.size || 1 }, (_, index) => ({ host: `node${index + 1}` }));
  if (nodes.length > MAX_NODES) {
    findings.push(
      finding('note', { file: listed ? 'nodes.yaml' : 'workers' }, `Only the first ${MAX_NODES} hosts are counted.`),
    );
  }
  return {
    folder:
      unreadable.size === 0 ? whole : new ConfFolder(new Map([...files].filter(([file]) => !unreadable.has(file)))),
    unreadable,
    nodes: nodes.slice(0, MAX_NODES),
    findings,
  };
}

/** A folder with every other file is a whole one, and Hadoop would start on it as it is. Any other is a part of one. */
export function lacksOnlyQueues(files: ConfFiles): boolean {
  return SITE_FILES.every((file) => files.has(file) === (file !== SCHEDULER_FILE));
}
