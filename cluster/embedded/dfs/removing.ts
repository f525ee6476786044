import { NotModelled } from '../../../engine/errors.ts';
import { exists, itemsMatching, pathError, requireFile } from './item.ts';
import type { ShellCall } from './shell-call.ts';
import type { Subcommand } from './subcommand.ts';

export const rm: Subcommand = {
  usage: '[-f] [-r|-R] [-skipTrash] [-safely] <src> ...',
  flags: ['f', 'r', 'R', 'skipTrash'],
  flagsNotModelled: /^safely$/,
  minOperands: 1,
  run(call: ShellCall): void {
    const { fs, flags, operands } = call;
    const items = flags.has('f')
      ? operands.flatMap((pattern) => itemsMatching(fs, pattern).filter(exists))
      : call.expand(operands);
    call.eachExisting(items, (item) => {
      if (!flags.has('r') && !flags.has('R')) requireFile(item);
      if (!flags.has('skipTrash') && call.conf.float('fs.trash.interval') > 0) {
        throw new NotModelled("HDFS's trash (fs.trash.interval)");
      }
      if (!fs.delete(item.path)) throw pathError(item.shown, 'Input/output error');
      call.print(`Deleted ${item.shown}`);
    });
  },
};

export const rmdir: Subcommand = {
  usage: '[--ignore-fail-on-non-empty] <dir> ...',
  flags: ['-ignore-fail-on-non-empty'],
  minOperands: 1,
  run(call: ShellCall): void {
    call.visit(call.operands, false, ({ shown, path, status }) => {
      if (!status.isDirectory) throw pathError(shown, 'Is not a directory');
      if (call.fs.list(path).length === 0) {
        if (!call.fs.delete(path)) throw pathError(shown, 'Input/output error');
      } else if (!call.flags.has('-ignore-fail-on-non-empty')) {
        throw pathError(shown, 'Directory is not empty');
      }
    });
  },
};
