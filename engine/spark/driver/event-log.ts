import { HadoopException } from '../../errors.ts';
import type { FileSystem } from '../../hdfs/file-system.ts';
import type { SparkConf } from '../conf/spark-conf.ts';
import type { Driver } from './driver.ts';

const KEY = 'spark.eventLog.dir';

/** The path of the event log's folder, unless it is in HDFS. One without a scheme is on the machine's own disk. */
export function localEventFolder(conf: SparkConf): string | undefined {
  return /^(?:file:(?:\/\/)?)?([^:]*)$/.exec(conf.get(KEY) ?? '')?.[1];
}

/** Spark does not make the folder, and will not start without it. No events are written, since nothing here reads them. */
export function openEventLog({ conf, application, applicationId }: Driver, fs: FileSystem): void {
  if (!conf.boolean('spark.eventLog.enabled')) return;
  const [local, folder = ''] = [localEventFolder(conf), conf.get(KEY)];
  if (local === undefined ? !fs.status(folder) : !application.hasLocalEventFolder) {
    const message = local === undefined ? `File does not exist: ${folder}` : `File file:${local} does not exist`;
    const settings = [conf.setting(KEY), conf.setting('spark.eventLog.enabled')];
    throw new HadoopException('java.io.FileNotFoundException', message, { settings });
  }
  if (local === undefined) fs.mkdirs(`${folder}/eventlog_v2_${applicationId}`);
}
