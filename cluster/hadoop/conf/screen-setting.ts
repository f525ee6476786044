import { posix } from 'node:path';
import { currentNames, DEFAULTS } from '../../../engine/conf/hadoop-keys.ts';
import { ZOOKEEPER_PORT } from '../../../engine/ha/zookeeper.ts';
import { CONF_DIR, HADOOP_HOME } from '../../layout.ts';
import type { Site } from '../machine/site.ts';
import { addressFor, ownSettings, STAGING_ROOT, USUAL_PORTS } from './own-settings.ts';

/**
 * - `pass`: Hadoop gets this value.
 * - `moot`: it only says where a daemon keeps files or listens, which the adapter decides, or it is Hadoop's default.
 * - `hold`: Hadoop would act on it, and it could name code, a host or a host path. The user must be told.
 */
type Screening = { readonly kind: 'pass'; readonly value: string } | { readonly kind: 'moot' | 'hold' };

const MOOT: Screening = { kind: 'moot' };
const HOLD: Screening = { kind: 'hold' };

type Rule = (value: string, site: Site, key: string) => Screening;

/** Dots stand for themselves, but in `.*` and `.+`. */
function keys(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|').replaceAll(/\.(?![*+])/g, '\\.')})$`);
}

function matching(pattern: RegExp): Rule {
  return (value) => (pattern.test(value.trim()) ? { kind: 'pass', value } : HOLD);
}

function listOf(item: string): Rule {
  return matching(new RegExp(`^(?:(?:${item})(?:[\\s,]+|$))*$`));
}

const LOCAL_HOST = '(?:localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0)';
const ADDRESS_KEYS = new Set(Object.values(USUAL_PORTS).flatMap(Object.keys));
const HA_ID = '[\\w-]{1,64}';
const SCHEDULER = 'org\\.apache\\.hadoop\\.yarn\\.server\\.resourcemanager';

/** The classes that a course chooses between. All are Hadoop's own, and none starts a program or opens a connection. */
const KNOWN_CLASSES = [
  `${SCHEDULER}\\.scheduler\\.(?:capacity\\.Capacity|fair\\.Fair|fifo\\.Fifo)Scheduler`,
  `${SCHEDULER}\\.monitor\\.capacity\\.ProportionalCapacityPreemptionPolicy`,
  `${SCHEDULER}\\.recovery\\.(?:FileSystem|Leveldb|ZK|Memory|Null)RMStateStore`,
  'org\\.apache\\.hadoop\\.yarn\\.util\\.resource\\.(?:Default|Dominant)ResourceCalculator',
  'org\\.apache\\.hadoop\\.mapred\\.ShuffleHandler',
  'org\\.apache\\.hadoop\\.io\\.compress\\.(?:Default|Gzip|BZip2|Snappy)Codec',
].join('|');

/** Features that reach for other hosts, more ports, host devices or programs, whatever their values look like. */
const FEATURES_HELD = new RegExp(
  'timeline|metrics-publisher|federation|router|sharedcache|proxy|collector|distributed-scheduling|\\.ha\\.|zk|' +
    'docker|runtime|cgroup|linux-container|elastic-memory|resource\\.memory\\.enabled|numa|plugin|pluggable|csi|manifest|' +
    'task\\.profile|notification|preprocessor|ssl|https|security|kerberos|short.?circuit|domain\\.socket|provided|' +
    'minicluster|webapp|^yarn\\.scheduler\\.configuration\\.|(?<!trans|re|sup|ex|im)ports?(?![a-z])',
);

/** Under such a key even a number could be a host, a file or a program. */
const NAMES_SOMETHING =
  /(address|host(name)?s?|servers?|interface|ur[il]s?|dirs?|paths?|files?|jars?|archives|scripts?|command|cmd|opts|env|class(es)?|impl|provider|executable|executor|program|exec)([._-]|$)|^(fs|hadoop|io|ipc|net)\./i;

/** The first that matches a key decides. */
const RULES: readonly (readonly [RegExp, Rule])[] = [
  [
    keys(
      'hadoop.tmp.dir',
      'dfs.(namenode.(name|edits|checkpoint(.edits)?)|datanode.data).dir',
      'dfs.namenode.secondary.http-address',
      // The adapter stands in for that API, and reads the switch itself.
      'yarn.webapp.api-service.enable',
      'yarn.nodemanager.(local-dirs|log-dirs|recovery.dir)',
      'yarn.resourcemanager.(fs.state-store.uri|leveldb-state-store.path)',
      'yarn.node-(labels|attribute).fs-store.root-dir',
      'mapreduce.(cluster.local.dir|shuffle.port)',
      '.*[.-]bind-host',
    ),
    () => MOOT,
  ],
  [keys('(yarn.(resource|node)manager|dfs.datanode).hostname', `yarn.resourcemanager.hostname.${HA_ID}`), thisMachine],
  [keys('yarn.resourcemanager.zk-address', 'hadoop.zk.address'), zooKeeperAddress],
  [keys('yarn.resourcemanager.ha.(enabled|automatic-failover.(enabled|embedded))'), matching(/^\w*$/)],
  [keys('yarn.resourcemanager.(ha.id|cluster-id)'), matching(new RegExp(`^${HA_ID}$`))],
  [keys('yarn.resourcemanager.ha.rm-ids'), matching(new RegExp(`^${HA_ID}(?:\\s*,\\s*${HA_ID}){0,4}$`))],
  [keys('hadoop.zk.(timeout-ms|num-retries|retry-interval-ms)'), matching(/^\w*$/)],
  // These two are nodes in ZooKeeper.
  [keys('yarn.resourcemanager.(ha.automatic-failover.zk-base|zk-state-store.parent)-path'), matching(/^[\w/-]*$/)],
  [keys('yarn.scheduler.fair.allocation.file', 'yarn.resourcemanager.nodes.(in|ex)clude-path'), inConfFolder],
  [keys('yarn.nodemanager.remote-app-log-dir'), inHdfs],
  [keys('yarn.timeline-service.hostname'), thisMachine],
  [
    keys(
      'yarn.(timeline-service|system-metrics-publisher).enabled',
      'yarn.rm.system-metrics-publisher.emit-container-events',
    ),
    matching(/^(true|false)$/i),
  ],
  [
    keys(
      'yarn.resourcemanager.(scheduler.class|scheduler.monitor.policies|store.class)',
      'yarn.scheduler.capacity.resource-calculator',
      'yarn.nodemanager.aux-services.mapreduce[_.]shuffle.class',
      'mapreduce.(map.output|output.fileoutputformat).compress.codec',
    ),
    listOf(KNOWN_CLASSES),
  ],
  // A policy with a dot in it is a class, and the other keys here name classes or files.
  [keys('yarn.scheduler.capacity.*ordering-policy'), matching(/^[\w-]*$/)],
  [
    keys('yarn.scheduler.capacity.*(-policy|-file|.class|reservation-(agent|planner)|multi-node-sorting.*)'),
    () => HOLD,
  ],
  [
    keys(
      'yarn.scheduler.capacity.*',
      'yarn.admin.acl',
      'yarn.resource-types(.+)?',
      'mapreduce.job.(name|queuename|tags|priority|acl-(view|modify)-job)',
      'mapreduce.(job(.am)?|map|reduce).node-label-expression',
      'mapreduce.output.textoutputformat.separator',
    ),
    (value) => ({ kind: 'pass', value }),
  ],
  [
    keys('mapreduce.(map|reduce).java.opts', 'mapred.child.java.opts', 'yarn.app.mapreduce.am.command-opts'),
    matching(/^(?:(?:-Xm[xs]\d+[a-zA-Z]{0,2}|-Djava\.net\.preferIPv4Stack=true)(?: +|$))*$/),
  ],
  [keys('(mapreduce.(map|reduce)|mapred.child|yarn.app.mapreduce.am).env'), hadoopHomes],
  [keys('(mapreduce|yarn).application.classpath'), hadoopClassPath],
  [
    keys(
      'yarn.nodemanager.(aux-services|env-whitelist|remote-app-log-dir-suffix|log-aggregation.compression-type)',
      'mapreduce.(framework.name|client.output.filter|output.fileoutputformat.compress.type)',
      'dfs.permissions.superusergroup',
      'hadoop.http.staticuser.user',
    ),
    listOf('\\w[\\w.-]*'),
  ],
  [keys('(mapreduce.(map|reduce)|yarn.app.mapreduce.am).log.level'), matching(/^[A-Za-z]+$/)],
];

/** Decides what a JVM may see of one setting, whose variables are already expanded. */
export function screenSetting(name: string, value: string, site: Site): Screening {
  if (!/^\w[\w.@/-]*$/.test(name) || /[^\P{Cc}\t\n\r]/u.test(value)) return HOLD;
  const [first = HOLD, ...others] = currentNames(name).map((key) => screenKey(key, value, site));
  // Hadoop would expand a variable that is left from the host's environment and system properties.
  if (first.kind === 'pass' && first.value.replace(HOME_VARIABLE, '').includes('${')) return HOLD;
  return others.every((other) => JSON.stringify(other) === JSON.stringify(first)) ? first : HOLD;
}

export function isAddressKey(name: string): boolean {
  return currentNames(name).some((key) => ADDRESS_KEYS.has(withoutHaId(key)));
}

/** `yarn.resourcemanager.address` for `yarn.resourcemanager.address.rm1`. */
export function withoutHaId(key: string): string {
  return key.replace(/^(yarn\.resourcemanager\.(?:[\w-]+\.)?address)\.[\w-]+$/, '$1');
}

function screenKey(key: string, value: string, site: Site): Screening {
  if (ADDRESS_KEYS.has(withoutHaId(key))) return address(value.trim(), site, key);
  const [, rule] = RULES.find(([pattern]) => pattern.test(key)) ?? [];
  const screening = rule ? rule(value, site, key) : figure(value, site, key);
  return screening.kind === 'hold' && value.trim() === (DEFAULTS.get(key)?.trim() ?? '') ? MOOT : screening;
}

/** Numbers and switches name nothing. Where the default is one, a slip such as `2GB` is Hadoop's to refuse. */
function figure(value: string, site: Site, key: string): Screening {
  if (FEATURES_HELD.test(key) || Object.hasOwn(ownSettings(site, false), key)) return HOLD;
  const isFigure = /^(-?[\d.]+[a-z]{0,2}|true|false)$/i;
  const standard = DEFAULTS.get(key) ?? '';
  if (isFigure.test(standard) && standard !== '0.0.0.0')
    return matching(/^(-?\d[\w.,%]*( ?[a-z%]+)?|[\w.]*)$/i)(value, site, key);
  return NAMES_SOMETHING.test(key) ? HOLD : matching(isFigure)(value, site, key);
}

function thisMachine(value: string): Screening {
  return new RegExp(`^${LOCAL_HOST}$`).test(value.trim()) ? MOOT : HOLD;
}

function address(value: string, site: Site, key: string): Screening {
  const pattern = key === 'fs.defaultFS' ? `hdfs://${LOCAL_HOST}(?::(\\d{1,5}))?/?` : `${LOCAL_HOST}:(\\d{1,5})`;
  const match = new RegExp(`^${pattern}$`).exec(value);
  return match ? { kind: 'pass', value: addressFor(key, Number(match[1] ?? 8020), site) } : HOLD;
}

function zooKeeperAddress(value: string, site: Site, key: string): Screening {
  return address(value.trim().replace(/^[^:]*$/, `$&:${ZOOKEEPER_PORT}`), site, key);
}

/** The name of a file directly in the conf folder, as scripts see it. */
export function confFileName(path: string): string | undefined {
  return new RegExp(`^(?:(?:${CONF_DIR}|${HADOOP_HOME}/etc/hadoop)/)?(\\w[\\w.-]*)$`).exec(path.trim())?.[1];
}

function inConfFolder(value: string, site: Site): Screening {
  const name = confFileName(value);
  return name === undefined ? HOLD : { kind: 'pass', value: `${site.confDir}/${name}` };
}

function inHdfs(value: string): Screening {
  const isPlain = /^(\/\w[\w-]*)+\/?$/.test(value);
  return isPlain && !value.startsWith(STAGING_ROOT) ? { kind: 'pass', value } : HOLD;
}

/** Hadoop leaves this for the container's shell, where it is the cluster's own. */
const HOME_VARIABLE = /\$\{HADOOP(?:_(?:COMMON|HDFS|MAPRED|YARN))?_HOME\}/g;
const HOME = `\\$\\{?HADOOP(?:_(?:COMMON|HDFS|MAPRED|YARN))?_HOME\\}?`;

/** Only `HADOOP_MAPRED_HOME` and its like. A folder other than Hadoop's does not exist in the sandbox, nor here. */
function hadoopHomes(value: string, site: Site): Screening {
  return eachItem(value, (item) => {
    const [, name, variable, path] =
      new RegExp(`^(HADOOP(?:_[A-Z]+)?_HOME)=(?:(${HOME})|(/[\\w./-]*))$`).exec(item) ?? [];
    if (path === undefined) return name && `${name}=${variable}`;
    return `${name}=${posix.resolve(path) === HADOOP_HOME ? site.home : `${site.folder}/missing`}`;
  });
}

function hadoopClassPath(value: string, site: Site): Screening {
  const entry = new RegExp(`^(?:\\$HADOOP_CONF_DIR|(?:${HOME}|${HADOOP_HOME})(?:/[a-z]+)+(?:/\\*)?)$`);
  return eachItem(value.replaceAll(':', ','), (item) =>
    entry.test(item) ? item.replace(new RegExp(`^${HADOOP_HOME}`), site.home) : undefined,
  );
}

function eachItem(list: string, translate: (item: string) => string | undefined): Screening {
  const items = list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(translate);
  return items.includes(undefined) ? HOLD : { kind: 'pass', value: items.join(',') };
}
