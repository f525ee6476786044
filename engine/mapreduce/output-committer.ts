import { HadoopException } from '../errors.ts';
import type { FileSystem } from '../hdfs/file-system.ts';
import { pad } from '../ids.ts';
import type { TaskType } from './job.ts';

/** A job's output directory from first check to `_SUCCESS`. Each task's file appears there as soon as the task ends. */
export class OutputCommitter {
  constructor(
    private readonly fs: FileSystem,
    /** Undefined for a job that writes nothing. */
    private readonly directory: string | undefined,
  ) {}

  /** The directory may exist only if it holds the program's own `sideFiles` and nothing else. */
  checkAbsent(sideFiles: readonly string[] = []): void {
    if (this.directory === undefined || !this.fs.status(this.directory)) return;
    if (sideFiles.length > 0 && this.fs.list(this.directory).length === sideFiles.length) return;
    const message = `Output directory ${this.fs.qualify(this.directory)} already exists`;
    throw new HadoopException('org.apache.hadoop.mapred.FileAlreadyExistsException', message);
  }

  setUp(masterAttempt: number): void {
    if (this.directory !== undefined) this.fs.mkdirs(`${this.directory}/_temporary/${masterAttempt}`);
  }

  commitTask(type: TaskType, index: number, part: Uint8Array): void {
    this.fs.write(`${this.directory}/part-${type[0]}-${pad(index, 5)}`, part);
  }

  cleanUp(marksSuccess: boolean): void {
    if (this.directory === undefined) return;
    this.fs.delete(`${this.directory}/_temporary`);
    if (marksSuccess) this.fs.write(`${this.directory}/_SUCCESS`, new Uint8Array());
  }
}
