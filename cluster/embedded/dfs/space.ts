import type { FileStatus, FileSystem } from '../../../engine/hdfs/file-system.ts';
import { itemsIn } from './item.ts';
import type { ShellCall } from './shell-call.ts';
import type { Subcommand } from './subcommand.ts';

interface ContentSummary {
  directories: number;
  files: number;
  lengthBytes: number;
  /** With replicas. */
  consumedBytes: number;
}

/** With `-h`: `1023`, `1 K`, `1.5 K`. */
export function formatSize(bytes: number, call: ShellCall): string {
  if (!call.flags.has('h') || bytes < 1024) return String(bytes);
  let size = bytes / 1024;
  let power = 0;
  for (; size >= 1023.95; power += 1) size /= 1024;
  return `${Number.isInteger(size) ? size : size.toFixed(1)} ${'KMGT'[power]}`;
}

function summarize(fs: FileSystem, top: FileStatus): ContentSummary {
  const summary = { directories: 0, files: 0, lengthBytes: 0, consumedBytes: 0 };
  const pending = [top];
  for (const status of pending) {
    summary[status.isDirectory ? 'directories' : 'files'] += 1;
    summary.lengthBytes += status.lengthBytes;
    summary.consumedBytes += status.lengthBytes * status.replication;
    if (status.isDirectory) for (const child of fs.list(status.path)) pending.push(child);
  }
  return summary;
}

export const du: Subcommand = {
  usage: '[-s] [-h] [-v] [-x] <path> ...',
  flags: ['s', 'h', 'v', 'x'],
  minOperands: 0,
  run(call: ShellCall): void {
    const rows: [size: string, consumed: string, path: string][] = [];
    call.eachExisting(call.expand(call.operands.length > 0 ? call.operands : ['.']), (item) => {
      call.each(item.status.isDirectory && !call.flags.has('s') ? itemsIn(call.fs, item) : [item], (row) => {
        const { lengthBytes, consumedBytes } = summarize(call.fs, row.status);
        rows.push([formatSize(lengthBytes, call), formatSize(consumedBytes, call), row.shown]);
      });
    });
    if (call.flags.has('v') && rows.length > 0) {
      rows.unshift(['SIZE', 'DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS', 'FULL_PATH_NAME']);
    }
    const sizeWidth = rows.reduce((width, [size]) => Math.max(width, size.length), 0);
    const consumedWidth = rows.reduce((width, [, consumed]) => Math.max(width, consumed.length), 0);
    for (const [size, consumed, path] of rows) {
      call.print(`${size.padEnd(sizeWidth)}  ${consumed.padEnd(consumedWidth)}  ${path}`);
    }
  },
};

export const count: Subcommand = {
  usage: '[-q] [-h] [-v] [-t [<storage type>]] [-u] [-x] [-e] [-s] <path> ...',
  flags: ['h', 'v', 'x'],
  flagsNotModelled: /^(q|t|u|e|s)$/,
  minOperands: 1,
  run(call: ShellCall): void {
    const printRow = (cells: string[], path: string): void =>
      call.print(`${cells.map((cell, column) => cell.padStart(column < 2 ? 12 : 18)).join(' ')} ${path}`);
    if (call.flags.has('v')) printRow(['DIR_COUNT', 'FILE_COUNT', 'CONTENT_SIZE'], 'PATHNAME');
    call.visit(call.operands, false, ({ shown, status }) => {
      const { directories, files, lengthBytes } = summarize(call.fs, status);
      printRow(
        [directories, files, lengthBytes].map((figure) => formatSize(figure, call)),
        shown,
      );
    });
  },
};
