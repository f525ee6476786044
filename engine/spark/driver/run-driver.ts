import type { Clock } from '../../clock.ts';
import { HadoopException } from '../../errors.ts';
import type { FileSystem } from '../../hdfs/file-system.ts';
import { type Routine, sleep } from '../../process.ts';
import { SPARK_VERSION, type SparkApplication } from '../application.ts';
import { checkContextSettings, logLevelOf } from '../conf/context-rules.ts';
import { DURATION_MS } from '../cost-model.ts';
import type { Recorder } from '../decisions.ts';
import type { Example } from '../examples/example.ts';
import { SparkLog, type Streams } from '../log.ts';
import { Driver } from './driver.ts';

/** The process that a program runs in: `spark-submit` itself, or the ApplicationMaster. */
export interface DriverHost {
  readonly clock: Clock;
  readonly streams: Streams;
  readonly fs: FileSystem;
  /** Given if the application exists before its driver does. */
  readonly joins?: { readonly applicationId: string; readonly recorder: Recorder };
  /** Gets the driver its application and its first executors. */
  connect(driver: Driver): Routine<void>;
}

export interface ProgramEnd {
  readonly exitCode: number;
  /** What it died of, unless it only printed its usage. */
  readonly error?: HadoopException;
}

/** Runs a program from its first line to its last. If its process is killed, the driver stops with it. */
export function* runDriver(application: SparkApplication, host: DriverHost): Routine<ProgramEnd> {
  const { example, args, conf } = application;
  const { clock, streams, fs } = host;
  if (example.usage && args.length !== 1) {
    // Spark joins both of Python's streams into its own standard output.
    streams[example.isPython ? 'out' : 'err'](`${example.usage}\n`);
    return { exitCode: example.isPython ? 255 : 1 };
  }
  const log = new SparkLog(clock, streams, logLevelOf(conf));
  const driver = Object.assign(new Driver(application, clock, log), host.joins);
  let end: ProgramEnd = { exitCode: 0 };
  let isStarted = false;
  try {
    log.info('SparkContext', `Running Spark version ${SPARK_VERSION}`);
    yield* sleep(DURATION_MS.contextStart);
    checkContextSettings(conf);
    log.info('SparkContext', `Submitted application: ${example.applicationName}`);
    yield* host.connect(driver);
    isStarted = true;
    yield* example.run({ args, driver, fs, print: streams.out });
    driver.hasExited = true;
  } catch (error) {
    driver.hasExited = true;
    if (!(error instanceof HadoopException)) throw error;
    if (!isStarted) log.write('ERROR', 'SparkContext', `Error initializing SparkContext.\n${error}`);
    printUncaught(example, error, streams);
    driver.recorder?.({ event: 'failed', part: 'program', message: error.message }, error.settings);
    end = { exitCode: 1, error };
  } finally {
    driver.stop();
  }
  yield* sleep(DURATION_MS.exit);
  log.info('SparkContext', 'Successfully stopped SparkContext');
  return end;
}

function printUncaught({ isPython }: Example, error: HadoopException, { out, err }: Streams): void {
  const bridge = /^(java|org)\./.test(error.javaClass)
    ? 'py4j.protocol.Py4JJavaError: An error occurred in Java.\n: '
    : '';
  if (isPython) out(`Traceback (most recent call last):\n${bridge}${error}\n`);
  else err(`Exception in thread "main" ${error}\n`);
}
