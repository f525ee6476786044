import type { Footprint } from '../nodemanager/memory-monitor.ts';

// Every duration and footprint in the Spark model. They are round figures for Spark 4.1.2 with Java 17 on one machine
// with two cores, where `pi.py 2` takes about 25 s. Tasks that share a node do not slow each other down.

export const DURATION_MS = {
  /** From a program's first line until its SparkContext turns to the cluster. */
  contextStart: 2500,
  /** Copying the program and its libraries to HDFS. */
  staging: 2000,
  /** How often the client asks for its application's report. */
  reportPoll: 1000,
  /** From the ApplicationMaster's launch until it registers, or starts the program. */
  masterStart: 4000,
  /** Spark's pace while it waits for containers or news. It slows to 3 s when there can be none. */
  masterHeartbeat: 200,
  /** From an executor's launch until the driver can give it tasks. */
  executorStart: 5000,
  /** An executor's first task loads classes and starts Python. */
  firstTask: 1500,
  /** A task that does next to nothing. */
  task: 100,
  /** Setting up Spark SQL, which an example needs in order to read a file. */
  sqlStart: 5000,
  /** From the end of a program, or of its driver, until its JVM has gone. */
  exit: 500,
} as const;

export const TEXT_BYTES_PER_MS = 2000;

/** What `local[*]` finds. */
export const MACHINE_CORES = 2;

/** Java reserves its whole heap as address space and touches only what it uses. The examples use little. */
export function footprint(process: 'driver' | 'executor' | 'launcher', heapMb: number): Footprint {
  return { physicalMb: { driver: 450, executor: 400, launcher: 300 }[process], virtualMb: 2900 + heapMb };
}
