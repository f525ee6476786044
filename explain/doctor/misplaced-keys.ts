import { type ConfFolder, type ConfReader, FILES_READ_BY } from '../../engine/conf/conf-folder.ts';
import { currentNames } from '../../engine/conf/hadoop-keys.ts';
import type { ConfFinding } from '../../model/diagnosis.ts';
import { code } from '../explanation.ts';
import { finding, homeOf } from './finding.ts';
import { SITE_FILES } from './folder.ts';
import { isHadoopKey } from './key-names.ts';

interface Audience {
  readonly keys: RegExp;
  readonly reader: ConfReader;
  readonly who: string;
}

/** Keys that one kind of process alone acts on. Addresses and principals are left out, since clients need them too. */
const AUDIENCES: readonly Audience[] = [
  { keys: /^yarn\.scheduler\.(capacity\.|m..imum-allocation-)/, reader: 'capacityScheduler', who: 'The scheduler' },
  {
    keys: /^yarn\.(resourcemanager\.scheduler\.class|acl\.enable|admin\.acl)$/,
    reader: 'yarn',
    who: 'The ResourceManager',
  },
  {
    keys: /^yarn\.(nodemanager\.(resource\.|aux-services|[pv]mem-|env-whitelist|local-dirs|log-dirs)|log-aggregation-enable$)/,
    reader: 'yarn',
    who: 'The NodeManager',
  },
  { keys: /^(mapreduce\.|yarn\.app\.mapreduce\.)/, reader: 'mapreduce', who: 'MapReduce' },
  { keys: /^(fs\.defaultFS|dfs\.(namenode|datanode)\.(?!.*(address|principal)).*)$/, reader: 'hdfs', who: 'HDFS' },
];

/** Real keys in a file that the process they are meant for does not read. */
export function misplacedKeys(folder: ConfFolder): ConfFinding[] {
  return AUDIENCES.flatMap(({ keys, reader, who }) => {
    const read: readonly string[] = FILES_READ_BY[reader];
    const conf = folder.load(reader, 'root', {});
    return SITE_FILES.filter((file) => !read.includes(file)).flatMap((file) =>
      folder.properties(file).flatMap(({ name, value, location }) => {
        const key = currentNames(name).at(-1) ?? name;
        const isReal = isHadoopKey(key) || reader === 'capacityScheduler';
        if (!keys.test(key) || !isReal || value === undefined || conf.raw(key)?.trim() === value.trim()) return [];
        const message = `${code(name)} has no effect here. ${who} does not take it from ${file}: it belongs in ${homeOf(key)}.`;
        return [finding('warning', location, message)];
      }),
    );
  });
}
