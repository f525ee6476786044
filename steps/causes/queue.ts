import type { Cluster, ConfFiles } from '../../cluster/port.ts';
import { Configuration } from '../../engine/conf/configuration.ts';
import { MalformedXml, type Property, readProperties } from '../../engine/conf/xml.ts';
import { NotModelled } from '../../engine/errors.ts';
import { explainRefusedConf } from '../../explain/conf.ts';
import type { SourceLocation } from '../../model/finding.ts';
import { lastName } from '../queue-names.ts';
import type { Cause } from '../verdict.ts';
import { code, isSlipFor } from '../wording.ts';
import type { Work } from '../work.ts';
import { whyUnusable } from './file.ts';
import { limitBehind, unmodelledSetting } from './our-limits.ts';
import { type Goal, whyCommandFailed, whyNotDone } from './script.ts';
import type { Attempt } from './statements.ts';
import { notOnRunningCluster } from './unobservable.ts';

const FILE = 'capacity-scheduler.xml';
const PREFIX = 'yarn.scheduler.capacity';

const REFRESH: Goal = {
  mentions: [/\brmadmin\b|refreshQueues|start-(yarn|all)\.sh|start +resourcemanager/i],
  claim: /refreshQueues/i,
  does: 'refreshes the queues',
  next: 'The ResourceManager has to be told to read the file again. Look through `yarn rmadmin -help`.',
};

/** A person's edits in an editor are in the file that was handed in, and a viewer changes nothing. */
const EDIT: Attempt = {
  mentions: [/capacity-scheduler/],
  unless: /^(sudo +)?(vim?|nvim|nano|emacs|gedit|code|less|more|xmllint)\b/,
};

type Diagnosis = Omit<Cause, 'found'>;

/** Why a scheduler has no queue `queue`. `cluster` is the replay's or a probe's. */
export async function whyNoQueue(work: Work, cluster: Cluster, queue: string, found: string): Promise<Cause> {
  const unseen = notOnRunningCluster(
    work,
    found,
    `Check that ${code(FILE)} lists the queue, and that a refresh succeeds.`,
  );
  if (unseen) return unseen;
  const editLimit = limitBehind(work, [EDIT]);
  if (editLimit) return editLimit;
  const refusal = explainRefusedConf(cluster.evidence());
  if (refusal) return refusal;
  const file = work.file(FILE);
  if (!('text' in file)) return whyUnusable(FILE, file);
  const fault = faultInFile(await cluster.readConf(), queue.startsWith('root.') ? queue : `root.${queue}`);
  if (fault && file.state === 'untouched') {
    const why = "The file is the starter's. Neither you nor the script changed it.";
    return { found, where: { file: FILE }, why, next: 'Add the queues to this file, as the handout describes.' };
  }
  if (fault) return { found, ...fault };
  // The file is sound. So it was not loaded, or it holds something that we cannot load.
  const limit = cluster === work.cluster ? limitBehind(work, [REFRESH]) : unmodelledSetting(cluster.evidence(), []);
  return limit ?? whyNotLoaded(work, found);
}

/** The line that sets one of a queue's settings, such as `capacity`. */
export async function whereSet(cluster: Cluster, path: string, setting: string): Promise<SourceLocation> {
  const properties = propertiesOf(await cluster.readConf());
  const property =
    Array.isArray(properties) && properties.findLast(({ name }) => name === `${PREFIX}.${path}.${setting}`);
  return property ? property.location : { file: FILE };
}

function whyNotLoaded(work: Work, found: string): Cause {
  const refresh = work.journal
    .filter((entry) => entry.kind === 'command')
    .findLast(({ argv }) => argv.includes('rmadmin'));
  const lead = `${code(FILE)} lists the queue, but the ResourceManager never loaded that version of the file.`;
  if (refresh?.exitCode === 0) {
    const why = refresh.argv.includes('-refreshQueues')
      ? 'This refresh ran before the file was edited.'
      : 'This command does not refresh the queues.';
    return { found, where: refresh.where, why: `${lead} ${why}`, next: REFRESH.next };
  }
  const cause = refresh ? { found, ...whyCommandFailed(refresh, REFRESH.next) } : whyNotDone(work, REFRESH, found);
  return { ...cause, why: `${lead} ${cause.why}` };
}

function propertiesOf(conf: ConfFiles): Property[] | MalformedXml | NotModelled {
  try {
    return readProperties(conf, FILE);
  } catch (error) {
    if (error instanceof MalformedXml || error instanceof NotModelled) return error;
    throw error;
  }
}

/** Why the file on disk would not make the queue even if it were loaded. */
function faultInFile(conf: ConfFiles, path: string): Diagnosis | undefined {
  const properties = propertiesOf(conf);
  if (properties instanceof MalformedXml) {
    const why = `The file is not well-formed XML, so Hadoop could not load it: ${properties.problem}.`;
    return { where: properties.location, why, next: 'Check that each tag at and above this line is closed.' };
  }
  if (!Array.isArray(properties)) return undefined;

  const name = lastName(path);
  const listKey = `${PREFIX}.${path.slice(0, -name.length - 1)}.queues`;
  const listed = Configuration.of(properties).list(listKey);
  if (listed.includes(name)) return undefined;
  const lists = properties.filter((property) => property.name === listKey);
  const where = lists.at(-1)?.location ?? { file: FILE };
  const elsewhere = properties.find(
    (each) => each !== lists.at(-1) && each.value?.split(',').some((item) => item.trim() === name),
  );
  if (elsewhere?.name === listKey) {
    const why = `${code(listKey)} is set twice. This value replaces the one on line ${elsewhere.location.line}, and it lacks ${code(name)}.`;
    return { where, why, next: 'Keep one property of that name, with every queue in it.' };
  }
  if (elsewhere) {
    const problem = isSlipFor(elsewhere.name, listKey)
      ? 'That key is misspelt, and Hadoop passes over a key that it does not know.'
      : 'That is not the list of this parent.';
    const why = `${code(name)} is listed under ${code(elsewhere.name)}. ${problem}`;
    return { where: elsewhere.location, why, next: `Compare the key with ${code(listKey)}.` };
  }
  const slip = listed.find((each) => isSlipFor(each, name));
  const why = slip
    ? `The list has ${code(slip)}, not ${code(name)}. Spelling and letter case matter in a queue's name.`
    : `A queue exists only if its parent lists it, and ${code(listKey)} does not list ${code(name)}. A capacity alone makes no queue.`;
  return { where, why, next: 'Name each queue in this list, with commas between them.' };
}
