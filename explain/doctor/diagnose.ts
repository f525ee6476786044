import { SCHEDULER_FILE } from '../../engine/conf/conf-folder.ts';
import type { Environment } from '../../engine/conf/configuration.ts';
import type { ConfFiles } from '../../engine/conf/xml.ts';
import { HadoopException } from '../../engine/errors.ts';
import type { NodeSpec } from '../../engine/nodemanager/node-manager.ts';
import { PREFIX } from '../../engine/scheduler/capacity/queue-settings.ts';
import { ALLOCATION_FILE } from '../../engine/scheduler/fair/allocation-file/file-watcher.ts';
import type { ConfFinding, Diagnosis, Severity } from '../../model/diagnosis.ts';
import { firstLine } from '../conf.ts';
import { code } from '../explanation.ts';
import { examineCluster } from './examine-cluster.ts';
import { finding } from './finding.ts';
import { lacksOnlyQueues, type ReadFolder, readFolder, SITE_FILES } from './folder.ts';
import { availabilityFaults } from './ha-checks.ts';
import { MendedConf } from './mended-conf.ts';
import { misplacedKeys } from './misplaced-keys.ts';
import { overriddenKeys, unreadSwitches } from './overridden-keys.ts';
import { bootPastRefusals } from './refusals.ts';
import { unreadKeys } from './unread-keys.ts';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];
/** As in the file that comes with Hadoop. */
const STOCK_QUEUES = { [`${PREFIX}.root.queues`]: 'default', [`${PREFIX}.root.default.capacity`]: '100' };
const FAIR = {
  'yarn.resourcemanager.scheduler.class': 'org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler',
};
const NO_MAXIMUM = String(2 ** 31 - 1);

/** Explains a conf folder and finds all its faults. `env` is what `${env.NAME}` sees. Without `nodes`, `workers` counts them. */
export function diagnose(files: ConfFiles, env: Environment, nodes?: readonly NodeSpec[]): Diagnosis {
  const read = readFolder(files, nodes);
  const { folder } = read;
  const properties = SITE_FILES.flatMap((file) => folder.properties(file));
  const findings = [
    ...read.findings,
    ...overriddenKeys(folder),
    ...misplacedKeys(folder),
    ...unreadSwitches(properties),
  ];
  try {
    findings.push(...unreadKeys(properties, folder.load('capacityScheduler', 'root', env)));
    findings.push(...availabilityFaults(folder, env));
    const booted = bootPastRefusals(standingIn(read, files, env), read.nodes.length);
    const examined = examineCluster(read, booted);
    return { findings: inOrder([...findings, ...booted.findings, ...examined.findings]), cluster: examined.cluster };
  } catch (error) {
    // Variables that refer to each other in a ring make Hadoop throw wherever one is read.
    if (!(error instanceof HadoopException)) throw error;
    const culprit = properties.find(({ value }) => value !== undefined && error.message.endsWith(` ${value}`));
    const message = `Hadoop cannot read this value: ${code(firstLine(error))}.`;
    return {
      findings: inOrder([...findings, finding('error', culprit?.location ?? { file: 'yarn-site.xml' }, message)]),
    };
  }
}

/** Fills in for the files that are absent or unreadable, so that the others can be checked. */
function standingIn({ folder, unreadable, nodes }: ReadFolder, files: ConfFiles, env: Environment): MendedConf {
  let conf = new MendedConf(folder, env, nodes);
  if (unreadable.has(SCHEDULER_FILE)) conf = conf.guessing(STOCK_QUEUES);
  else if (!files.has(SCHEDULER_FILE) && !lacksOnlyQueues(files)) {
    if (conf.load('capacityScheduler').raw(`${PREFIX}.root.queues`) === undefined) conf = conf.with(STOCK_QUEUES);
  }
  if (files.has(ALLOCATION_FILE) && !files.has(SCHEDULER_FILE) && !folder.files.has('yarn-site.xml'))
    conf = conf.with(FAIR);
  if (!unreadable.has('yarn-site.xml')) return conf;
  return conf.guessing({
    'yarn.scheduler.maximum-allocation-mb': NO_MAXIMUM,
    'yarn.scheduler.maximum-allocation-vcores': NO_MAXIMUM,
  });
}

/** Two processes that read one file meet the same fault, which is reported once. */
function inOrder(findings: readonly ConfFinding[]): ConfFinding[] {
  const distinct = new Map(findings.map((each) => [JSON.stringify(each), each]));
  return [...distinct.values()].sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.file > b.file) - Number(a.file < b.file) ||
      a.line - b.line,
  );
}
