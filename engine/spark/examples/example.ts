import type { FileSystem } from '../../hdfs/file-system.ts';
import type { Routine } from '../../process.ts';
import type { Driver } from '../driver/driver.ts';

export interface ExampleContext {
  readonly args: readonly string[];
  readonly driver: Driver;
  readonly fs: FileSystem;
  /** To the driver's standard output. */
  print(text: string): void;
}

/** One of the programs that come with Spark. */
export interface Example {
  /** The script's file name, or the class without its package. */
  readonly name: string;
  /** The name that the program gives itself. In client mode YARN shows this one, whatever `--name` says. */
  readonly applicationName: string;
  readonly isPython: boolean;
  /** Of a program that takes exactly one argument: what it says otherwise. */
  readonly usage?: string;
  /** Runs once there is a SparkContext. A `HadoopException` is one that the program does not catch. */
  run(context: ExampleContext): Routine<void>;
}
