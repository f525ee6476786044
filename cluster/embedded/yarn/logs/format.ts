import { inJavaHashOrder } from '../../../../engine/java-hash-order.ts';
import { diagnosticsTime } from '../../../../engine/log-time.ts';
import type { LogFile } from '../../../../engine/nodemanager/container-logs.ts';
import type { StoredLogs } from './stores.ts';

export function titleOf({ containerId, node }: StoredLogs): string {
  return `Container: ${containerId} on ${node}`;
}

/** Each file between its heading and its closing line. */
export function formatLogs(logs: StoredLogs, sizeBytes: number | undefined): string {
  const names = inJavaHashOrder(logs.files.map(({ name }) => name));
  const files =
    logs.store === 'LOCAL' ? logs.files.toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name)) : logs.files;
  return files.map((file) => formatFile(logs, file, sizeBytes)).join('');
}

function formatFile(logs: StoredLogs, { name, text }: LogFile, sizeBytes: number | undefined): string {
  const title = titleOf(logs);
  const bytes = Buffer.from(text);
  const shown = sizeBytes !== undefined && sizeBytes < 0 ? bytes.subarray(sizeBytes) : bytes.subarray(0, sizeBytes);
  const end = `End of LogType:${name}`;
  const stars = '*'.repeat(end.length + 50);
  const warning = `This log file belongs to a running container (${logs.containerId}) and so may not be complete.`;
  return [
    title,
    `LogAggregationType: ${logs.store}`,
    '='.repeat(title.length),
    `LogType:${name}`,
    `LogLastModifiedTime:${diagnosticsTime(logs.modifiedMs)}`,
    `LogLength:${bytes.length}`,
    'LogContents:',
    logs.store === 'LOCAL' ? `${shown}${end}.${warning}\n${stars}\n\n\n` : `${shown}\n${end}\n${stars}\n\n`,
  ].join('\n');
}

/** The lines of `-show_container_log_info`. */
export function formatFileList(logs: StoredLogs): string[] {
  const title = titleOf(logs);
  const row = (...cells: (string | number)[]): string => cells.map((cell) => String(cell).padStart(30)).join('\t');
  return [
    title,
    '='.repeat(title.length),
    row('LogFile', 'LogLength', 'LastModificationTime', 'LogAggregationType'),
    '='.repeat(title.length * 2),
    ...logs.files.map(({ name, text }) =>
      row(name, Buffer.byteLength(text), diagnosticsTime(logs.modifiedMs), logs.store),
    ),
  ];
}
