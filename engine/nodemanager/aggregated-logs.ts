import type { Configuration } from '../conf/configuration.ts';
import type { FileSystem } from '../hdfs/file-system.ts';
import type { LogFile } from './container-logs.ts';

/** One node's logs of one application. Hadoop's file is binary and ours is JSON; `yarn logs` is the way to read either. */
export interface AggregatedLogs {
  readonly nodeId: string;
  readonly uploadedMs: number;
  readonly containers: readonly { readonly containerId: string; readonly files: readonly LogFile[] }[];
}

/** Where an application's logs go, and where older releases put them. Readers try both. */
export function logFolders(
  conf: Configuration,
  user: string,
  applicationId: string,
): { current: string; older: string } {
  const home = `${conf.trimmed('yarn.nodemanager.remote-app-log-dir')}/${user}`;
  const suffix = `${conf.trimmed('yarn.nodemanager.remote-app-log-dir-suffix')}-tfile`;
  return {
    current: `${home}/bucket-${suffix}/${applicationId.slice(-4)}/${applicationId}`,
    older: `${home}/${suffix}/${applicationId}`,
  };
}

export function writeAggregatedLogs(fileSystem: FileSystem, folder: string, owner: string, logs: AggregatedLogs): void {
  const path = `${folder}/${logs.nodeId.replace(':', '_')}`;
  fileSystem.write(path, new TextEncoder().encode(JSON.stringify(logs)));
  fileSystem.setMode(path, 0o640);
  for (const each of [folder, path]) fileSystem.setOwner(each, owner, undefined);
}

/** Files that a user has put in the folder are passed over, as Hadoop passes over what it cannot read. */
export function readAggregatedLogs(fileSystem: FileSystem, folder: string): AggregatedLogs[] {
  return fileSystem.list(folder).flatMap(({ path, isDirectory }) => {
    try {
      const logs: AggregatedLogs = JSON.parse(isDirectory ? '' : new TextDecoder().decode(fileSystem.read(path)));
      return Array.isArray(logs?.containers) ? [logs] : [];
    } catch (error) {
      if (error instanceof SyntaxError) return [];
      throw error;
    }
  });
}
