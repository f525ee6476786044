import { parentOf } from '../../../engine/hdfs/path.ts';
import { containerOf, exists, type Item, noSuchPath, pathError, requireFile } from './item.ts';
import type { ShellCall } from './shell-call.ts';
import type { Subcommand } from './subcommand.ts';

export const mkdir: Subcommand = {
  usage: '[-p] <path> ...',
  flags: ['p'],
  minOperands: 1,
  run(call: ShellCall): void {
    const { fs, flags } = call;
    call.each(call.expand(call.operands), ({ shown, path, status }) => {
      if (status?.isDirectory === false) throw pathError(shown, 'Is not a directory');
      if (!flags.has('p')) {
        if (status) throw pathError(shown, 'File exists');
        if (!fs.status(parentOf(path))) throw noSuchPath(fs.qualify(parentOf(path)));
      }
      fs.mkdirs(path);
    });
  },
};

function requireParent({ fs }: ShellCall, item: Item): void {
  if (!fs.status(containerOf(item))) throw noSuchPath(item.shown, fs.qualify(item.shown));
}

export const touchz: Subcommand = {
  usage: '<path> ...',
  minOperands: 1,
  run(call: ShellCall): void {
    call.each(call.expand(call.operands), (item) => {
      if (exists(item)) requireFile(item);
      else requireParent(call, item);
      if (item.status?.lengthBytes) throw pathError(item.shown, 'Not a zero-length file');
      call.fs.write(item.path, new Uint8Array());
    });
  },
};

export const touch: Subcommand = {
  usage: '[-a] [-m] [-t TIMESTAMP (yyyyMMdd:HHmmss) ] [-c] <path> ...',
  flags: ['m', 'c'],
  flagsNotModelled: /^(a|t)$/,
  minOperands: 1,
  run(call: ShellCall): void {
    call.each(call.expand(call.operands), (item) => {
      if (item.status) return call.fs.setModified(item.path, call.context.engine.clock.nowMs);
      requireParent(call, item);
      if (!call.flags.has('c')) call.fs.write(item.path, new Uint8Array());
    });
  },
};
