import { HadoopException, NotModelled } from '../errors.ts';
import type { Machine } from '../machine.ts';
import { DAEMON_USER } from '../resourcemanager/access.ts';

/**
 * What the job history server makes in HDFS when it starts. By default that closes `/tmp` to other users, so they
 * cannot stage a job until someone opens it.
 */
export function createHistoryFolders({ conf: folder, env, hdfs }: Machine): void {
  try {
    const conf = folder.load('mapreduce', DAEMON_USER, env);
    const fs = hdfs.client(DAEMON_USER, conf.with([['fs.permissions.umask-mode', '007']], 'program'));
    const intermediate = conf.get('mapreduce.jobhistory.intermediate-done-dir') ?? '';
    fs.mkdirs(conf.get('mapreduce.jobhistory.done-dir') ?? '');
    fs.mkdirs(intermediate);
    fs.setMode(intermediate, 0o1777);
  } catch (error) {
    // The first job meets the same fault, and its client reports it.
    if (!(error instanceof HadoopException || error instanceof NotModelled)) throw error;
  }
}
