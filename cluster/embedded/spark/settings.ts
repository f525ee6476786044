import type { Setting } from '../../../engine/conf/setting.ts';
import { SparkConf } from '../../../engine/spark/conf/spark-conf.ts';
import type { ConfFiles, Environment } from '../../port.ts';
import { type CommandLine, OPTION_KEYS } from './command-line.ts';

/** Variables that give a setting which nothing else does. */
const VARIABLE_KEYS: ReadonlyMap<string, string> = new Map([
  ['MASTER', 'spark.master'],
  ['DEPLOY_MODE', 'spark.submit.deployMode'],
  ['SPARK_DRIVER_MEMORY', 'spark.driver.memory'],
  ['SPARK_EXECUTOR_MEMORY', 'spark.executor.memory'],
  ['SPARK_EXECUTOR_CORES', 'spark.executor.cores'],
]);

/** With a local master these options are checked, and then dropped. */
const FOR_YARN = /^spark\.(executor|yarn)\./;

export interface GatheredSettings {
  /** As `spark-submit` checks them. */
  readonly given: SparkConf;
  /** As the application gets them. */
  readonly conf: SparkConf;
}

/** An option beats `--conf`, which beats the file, which beats the environment. */
export function gatherSettings(line: CommandLine, defaults: readonly Setting[], env: Environment): GatheredSettings {
  const settingsIn = (keys: ReadonlyMap<string, string>, lookUp: (name: string) => string | undefined): Setting[] =>
    [...keys].flatMap(([name, key]) => {
      const value = lookUp(name);
      return value === undefined ? [] : [{ key, value, origin: 'command line' }];
    });
  const variables = settingsIn(VARIABLE_KEYS, (name) => env[name]);
  const options = settingsIn(OPTION_KEYS, (name) => line.options.get(name));
  const confs = line.confs.map(([key, value]): Setting => ({ key, value, origin: 'command line' }));
  const given = new SparkConf([...variables, ...defaults, ...confs, ...options]);
  if (given.get('spark.master') === 'yarn') return { given, conf: given };
  const kept = (settings: readonly Setting[]): Setting[] => settings.filter(({ key }) => !FOR_YARN.test(key));
  return { given, conf: new SparkConf([...kept(variables), ...defaults, ...confs, ...kept(options)]) };
}

/** Spark runs `spark-env.sh`, and yarnlab does not. These are the variables in it that would have given a setting. */
export function settingsInEnvFile(files: ConfFiles): Setting[] {
  const file = 'spark-env.sh';
  return (files.get(file)?.split('\n') ?? []).flatMap((text, index) => {
    const [, key = '', value] = /^\s*(?:export\s+)?(\w+)=(.*)/.exec(text) ?? [];
    return VARIABLE_KEYS.has(key) ? [{ key, value, origin: { file, line: index + 1 } }] : [];
  });
}
