import { HADOOP_ENV } from '../../cluster/layout.ts';
import { NODES_FILE, readNodesFile } from '../../cluster/nodes-file.ts';
import type { ConfFiles } from '../../cluster/port.ts';
import { ConfFolder } from '../../engine/conf/conf-folder.ts';
import { HadoopException, NotModelled } from '../../engine/errors.ts';
import { DAEMON_USER } from '../../engine/resourcemanager/access.ts';
import { whereOf } from '../../explain/explanation.ts';
import type { Change, Remedy } from '../../model/comparison.ts';
import { isShareable } from '../snapshot/allow-list.ts';

/** The first that matches a key decides. Any other key is read once, when a daemon starts. */
const REMEDIES: readonly (readonly [RegExp, Remedy])[] = [
  [/^yarn\.scheduler\.capacity\.(resource-calculator$|schedule-asynchronously\.|multi-node-)/, 'restart'],
  [
    /^yarn\.scheduler\.(capacity\.|maximum-allocation-)|^yarn\.resource-types\..*\.maximum-allocation$/,
    'refreshQueues',
  ],
  [/^yarn\.resourcemanager\.(scheduler\.monitor|monitor\.capacity)\./, 'refreshQueues'],
  [/^yarn\.admin\.acl$/, 'refreshAdminAcls'],
  [/^yarn\.cluster\.max-application-priority$/, 'refreshClusterMaxPriority'],
  [/^(mapreduce\.(?!jobhistory|shuffle)|yarn\.app\.)/, 'new jobs'],
];

/** What YARN would read otherwise in one folder than in the other. */
export function changesBetween(before: ConfFiles, after: ConfFiles): Change[] {
  const allocations = [...after]
    .filter(([name, text]) => text.includes('<allocations') && text !== before.get(name))
    .map(([file]): Change => ({ key: file, where: { file }, takes: 'refreshQueues' }));
  const isSameNodes = JSON.stringify(readNodesFile(before)) === JSON.stringify(readNodesFile(after));
  const nodes: Change[] = isSameNodes ? [] : [{ key: NODES_FILE, where: { file: NODES_FILE }, takes: 'restart' }];
  return [...changedSettings(before, after), ...allocations, ...nodes];
}

function changedSettings(...folders: ConfFiles[]): Change[] {
  try {
    const confs = folders.map((files) => new ConfFolder(files).load('capacityScheduler', DAEMON_USER, HADOOP_ENV));
    const keys = [...new Set(confs.flatMap((conf) => [...conf.keys()]))].filter((key) =>
      /^(yarn|mapreduce)\./.test(key),
    );
    return keys.sort().flatMap((key) => {
      const settings = confs.map((conf) => conf.setting(key));
      // In an ACL, a space divides the users from the groups.
      const [old, now] = settings.map(({ value }) => (key.includes('acl') ? value : value?.trim()));
      if (old === now) return [];
      const shown = (value: string | undefined): string | undefined =>
        !value || isShareable(key, value) ? value : '…';
      const takes = REMEDIES.find(([pattern]) => pattern.test(key))?.[1] ?? 'restart';
      return [{ key, old: shown(old), new: shown(now), where: whereOf(settings.slice(1)), takes }];
    });
  } catch (error) {
    // A file that cannot be read is reported by the refresh.
    if (error instanceof HadoopException || error instanceof NotModelled) return [];
    throw error;
  }
}
