import type { Configuration } from '../conf/configuration.ts';
import { HadoopException } from '../errors.ts';
import type { FileStatus, FileSystem } from '../hdfs/file-system.ts';
import { hasWildcard } from '../hdfs/glob.ts';
import { nameOf } from '../hdfs/path.ts';
import type { JobInput, Split } from './job.ts';
import { checkTaskCount } from './limits.ts';
import { textBytes } from './serialized-size.ts';

export interface FileSplit extends Split {
  readonly path: string;
  readonly startByte: number;
}

const KEY = 'mapreduce.input.fileinputformat';
const SPLIT_CLASS = 'org.apache.hadoop.mapreduce.lib.input.FileSplit';
/** HDFS has one DataNode, on the cluster's own machine. */
const DATA_HOST = 'localhost';
/** A file's last split may be this much longer than the others, which saves a tiny map. */
const SPLIT_SLOP = 1.1;

/** Hadoop's FileInputFormat: one split or more for each file that the paths name. */
export function fileInput(
  fs: FileSystem,
  conf: Configuration,
  paths: readonly string[],
  formatMinimumBytes: number = 1,
): JobInput<FileSplit> {
  const minimumBytes = Math.max(formatMinimumBytes, conf.long(`${KEY}.split.minsize`));
  const maximumBytes = conf.long(`${KEY}.split.maxsize`, Number.POSITIVE_INFINITY);
  const files = listInput(fs, paths, conf.boolean(`${KEY}.input.dir.recursive`));
  const ignoresDirectories = conf.boolean(`${KEY}.input.dir.nonrecursive.ignore.subdirs`);
  const splits: FileSplit[] = [];
  // Unless told otherwise, a sub-directory gets a split like an empty file, and its map then fails.
  for (const file of files.filter((entry) => !(ignoresDirectories && entry.isDirectory))) {
    const path = fs.qualify(file.path);
    const splitBytes = Math.max(minimumBytes, Math.min(maximumBytes, file.blockSizeBytes));
    let startByte = 0;
    do {
      const remainingBytes = file.lengthBytes - startByte;
      const lengthBytes = remainingBytes / splitBytes > SPLIT_SLOP ? splitBytes : remainingBytes;
      checkTaskCount(splits.push(splitOf(path, startByte, lengthBytes)));
      startByte += lengthBytes;
    } while (startByte < file.lengthBytes);
  }
  return { splits, fileCount: files.length };
}

function splitOf(path: string, startByte: number, lengthBytes: number): FileSplit {
  return {
    name: `${path}:${startByte}+${lengthBytes}`,
    path,
    startByte,
    lengthBytes,
    serializedBytes: textBytes(SPLIT_CLASS.length) + textBytes(Buffer.byteLength(path)) + 16,
    host: lengthBytes > 0 ? DATA_HOST : undefined,
  };
}

function listInput(fs: FileSystem, paths: readonly string[], recursive: boolean): FileStatus[] {
  const contentsOf = (entry: FileStatus): FileStatus[] =>
    fs
      .list(entry.path)
      .filter(isVisible)
      .flatMap((child) => (recursive && child.isDirectory ? contentsOf(child) : child));

  const problems: string[] = [];
  const files = paths.flatMap((path) => {
    const matches = fs.glob(path).filter(isVisible);
    if (matches.length === 0) {
      const uri = fs.qualify(path);
      problems.push(hasWildcard(path) ? `Input Pattern ${uri} matches 0 files` : `Input path does not exist: ${uri}`);
    }
    return matches.flatMap(contentsOf);
  });
  if (problems[0] === undefined) return files;
  throw new HadoopException('org.apache.hadoop.mapreduce.lib.input.InvalidInputException', problems.join('\n'), {
    cause: new HadoopException('java.io.IOException', problems[0]),
  });
}

function isVisible(entry: FileStatus): boolean {
  return !/^[_.]/.test(nameOf(entry.path));
}
