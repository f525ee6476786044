import type { Configuration } from '../../conf/configuration.ts';
import { HadoopException } from '../../errors.ts';
import type { FileSystem } from '../../hdfs/file-system.ts';
import type { JobClient } from './job-client.ts';

const PRIVATE = 0o700;
const JOB_FILES = ['job.jar', 'job.split', 'job.splitmetainfo', 'job.xml'];

/** Returns the user's own folder for the files of unfinished jobs. */
export function openStagingArea({ user, emit }: JobClient, fs: FileSystem, conf: Configuration): string {
  const directory = `${conf.get('yarn.app.mapreduce.am.staging-dir')}/${user}/.staging`;
  const found = fs.status(directory);
  if (!found) fs.mkdirs(directory);
  else if (found.owner.toLowerCase() !== user.toLowerCase()) {
    throw new HadoopException(
      'java.io.IOException',
      `The ownership on the staging directory ${directory} is not as expected. It is owned by ${found.owner}. ` +
        `The directory must be owned by the submitter ${user} or ${user}`,
    );
  } else if (found.mode !== PRIVATE) emit({ kind: 'staging-mode-fixed', directory, mode: found.mode });
  fs.setMode(directory, PRIVATE);
  return directory;
}

/** They are empty, since the ApplicationMaster gets the job itself. */
export function writeJobFiles(fs: FileSystem, directory: string): void {
  fs.mkdirs(directory);
  fs.setMode(directory, PRIVATE);
  for (const name of JOB_FILES) fs.write(`${directory}/${name}`, new Uint8Array());
}
