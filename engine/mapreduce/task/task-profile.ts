import type { Configuration, Environment } from '../../conf/configuration.ts';
import type { Setting } from '../../conf/setting.ts';
import type { Resource } from '../../resource.ts';
import type { TaskType } from '../job.ts';
import { launchEnvironment } from '../jvm/environment.ts';
import { readJavaOptions } from '../jvm/java-options.ts';
import { Jvm } from '../jvm/jvm.ts';
import type { SubmittedJob } from '../submitted-job.ts';

/** What all of a job's maps, or all of its reducers, have in common. */
export interface TaskProfile {
  readonly resource: Resource;
  /** Those that decide `resource`: memory first, then cores. */
  readonly resourceSettings: { readonly memory: readonly Setting[]; readonly vcores: Setting };
  readonly maxAttempts: number;
  readonly jvm: Jvm;
}

const HEAP_RATIO = 'mapreduce.job.heap.memory-mb.ratio';
const DEFAULT_HEAP_RATIO = Math.fround(0.8);
const DEFAULT_MEMORY_MB = 1024;
const ADMIN_OPTIONS = '-Djava.net.preferIPv4Stack=true -Dhadoop.metrics.log.level=WARN';

/** Whichever of the container's size and the heap's is not set follows from the other. */
export function taskProfile({ job, hadoopHomes }: SubmittedJob, type: TaskType, masterEnv: Environment): TaskProfile {
  const { conf } = job;
  const javaOpts = firstSet(conf, `mapreduce.${type}.java.opts`, 'mapred.child.java.opts');
  const options = `${conf.get(`mapreduce.admin.${type}.child.java.opts`) ?? ADMIN_OPTIONS} ${javaOpts.value ?? ''}`;
  const ratio = conf.float(HEAP_RATIO);

  const memoryKey = `mapreduce.${type}.memory.mb`;
  const vcoresKey = `mapreduce.${type}.cpu.vcores`;
  const configuredMb = conf.int(memoryKey);
  const heapMb = configuredMb > 0 ? undefined : readJavaOptions(options).heapMb;
  const derivedMb = heapMb ? Math.ceil(Math.fround(heapMb / ratio)) : DEFAULT_MEMORY_MB;
  const memoryMb = configuredMb > 0 ? configuredMb : derivedMb;
  const vcores = conf.int(vcoresKey);

  const heapShare = ratio >= 0 && ratio <= 1 ? ratio : DEFAULT_HEAP_RATIO;
  const envKeys = ['mapreduce.admin.user.env', firstSet(conf, `mapreduce.${type}.env`, 'mapred.child.env').key];
  return {
    resource: { memoryMb, vcores },
    resourceSettings: {
      memory: heapMb ? [javaOpts, conf.setting(HEAP_RATIO), conf.setting(memoryKey)] : [conf.setting(memoryKey)],
      vcores: conf.setting(vcoresKey),
    },
    maxAttempts: conf.int(`mapreduce.${type}.maxattempts`),
    jvm: new Jvm({
      mainClass: 'org.apache.hadoop.mapred.YarnChild',
      options: options.includes('-Xmx') ? options : `${options} -Xmx${Math.ceil(Math.fround(memoryMb * heapShare))}m`,
      env: launchEnvironment(conf, envKeys, masterEnv),
      hadoopHomes,
      settings: [javaOpts, ...envKeys.map((key) => conf.setting(key))],
    }),
  };
}

function firstSet(conf: Configuration, key: string, fallbackKey: string): Setting {
  return conf.setting(conf.get(key) === undefined && conf.get(fallbackKey) !== undefined ? fallbackKey : key);
}
