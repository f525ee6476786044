import { type ConfReader, SCHEDULER_FILE } from '../engine/conf/conf-folder.ts';
import { ALLOCATION_FILE } from '../engine/scheduler/fair/allocation-file/file-watcher.ts';

const JOB_KEY = /^(mapred|yarn\.app\.mapreduce\.)/;

/** The file in which a key is usually set. */
export function homeOf(key: string): string {
  if (key.startsWith('yarn.scheduler.capacity.')) return SCHEDULER_FILE;
  if (key.startsWith('<')) return ALLOCATION_FILE;
  if (JOB_KEY.test(key)) return 'mapred-site.xml';
  if (key.startsWith('yarn.')) return 'yarn-site.xml';
  return key.startsWith('dfs.') ? 'hdfs-site.xml' : 'core-site.xml';
}

/** The kind of process that acts on a key. A job's client stands for any other, since it reads every site file. */
export function readerOf(key: string): ConfReader {
  if (key.startsWith('yarn.scheduler.')) return 'capacityScheduler';
  if (key.startsWith('yarn.nodemanager.')) return 'nodeManager';
  if (key.startsWith('yarn.') && !JOB_KEY.test(key)) return 'yarn';
  return key.startsWith('dfs.') || key === 'fs.defaultFS' ? 'hdfs' : 'mapreduce';
}
