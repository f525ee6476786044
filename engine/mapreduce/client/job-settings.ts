import type { Configuration } from '../../conf/configuration.ts';
import { DEFAULTS } from '../../conf/hadoop-keys.ts';
import type { Setting } from '../../conf/setting.ts';
import { HadoopException, NotModelled } from '../../errors.ts';
import type { Trace } from '../../trace.ts';

const FRAMEWORK = 'mapreduce.framework.name';

/** With one of these on, a job runs in another way or writes other files, so no answer of ours would be near. */
const SWITCHES: Readonly<Record<string, string>> = {
  'mapreduce.output.fileoutputformat.compress': 'compressed output',
};

/**
 * Keys that can change where a job's containers go, how it ends or what it prints, and that the engine does not act on.
 * Hadoop's other job keys only tune speed, such as the shuffle's buffers, or belong to a daemon or another program.
 */
const IGNORED = [
  /\.node-label-expression$/,
  /^(mapreduce\.(map|reduce)|yarn\.app\.mapreduce\.am)\.resource\.(?!mb$|cpu-vcores$)/,
  /^mapreduce\.job\.(am\.strict\.locality|reservation\.id|num-opportunistic-maps-percent)$/,
  /^mapreduce\.job\.(acl-(view|modify)-job|finish-when-all-reducers-done)$/,
  /^yarn\.app\.mapreduce\.am\.job\.(speculator|task\.estimator)\.class$/,
  /^mapreduce\.(map|reduce)\.(failures\.maxpercent|skip\.max\w+)$/,
  /^mapreduce\.job\.(counters\.max|split\.metainfo\.maxsize|committer\.setup\.cleanup\.needed)$/,
  /^mapreduce\.job\.(cache\.(files|archives|limit\..+)|end-notification\.url|encrypted-intermediate-data)$/,
  /^mapreduce\.(job\.local-fs\.single-disk-limit\.bytes|task\.(local-fs\.write-limit\.bytes|spill\.files\.count\.limit))$/,
  /^mapreduce\.job\.(inputformat|outputformat|partitioner|combine|output\.(key|group)\.comparator|map\.output\.collector)\.class$/,
  /^mapreduce\.(application\.framework\.path|client\.output\.filter|task\.profile|map\.output\.compress|output\.basename)$/,
  /^(stream\.(map|reduce)\.(in|out)put(\.ignoreKey)?|mapred\.(partitioner|(in|out)put\.format|mapper|reducer|combiner)\.class)$/,
  /^(textinputformat\.record\.delimiter|mapreduce\.input\.(pathFilter\.class|linerecordreader\.line\.maxlength))$/,
];

/** Throws for a job that cannot run, or that we cannot run. */
export function jobMode(conf: Configuration, trace: Trace): 'yarn' | 'local' {
  const refuse = (mode: string, key: string): NotModelled => {
    const setting = conf.setting(key);
    const what = `${mode} (${key} = ${setting.value?.trim()})`;
    // What the conf folder says holds for every job, and what a command says holds for its own alone.
    if (setting.origin !== 'command line') trace.record({ kind: 'not-modelled', what, settings: [setting] });
    return new NotModelled(what);
  };
  const framework = conf.get(FRAMEWORK);
  if (framework !== 'yarn' && framework !== 'local') {
    const advice = `Please check your configuration for ${FRAMEWORK} and the correspond server addresses.`;
    const settings = [conf.setting(FRAMEWORK)];
    throw new HadoopException('java.io.IOException', `Cannot initialize Cluster. ${advice}`, { settings });
  }
  for (const [key, mode] of Object.entries(SWITCHES)) if (conf.boolean(key)) throw refuse(mode, key);
  return framework;
}

export function ignoredJobSettings(conf: Configuration): Setting[] {
  return [...conf.keys()]
    .filter((key) => IGNORED.some((pattern) => pattern.test(key)))
    .filter((key) => conf.trimmed(key)?.toLowerCase() !== (DEFAULTS.get(key)?.trim().toLowerCase() ?? ''))
    .map((key) => conf.setting(key));
}
