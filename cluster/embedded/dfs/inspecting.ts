import { illegalArgument, NotModelled } from '../../../engine/errors.ts';
import type { FileStatus, FileSystem } from '../../../engine/hdfs/file-system.ts';
import { nameOf } from '../../../engine/hdfs/path.ts';
import { formatMode } from '../../../engine/hdfs/permissions.ts';
import { logTime } from '../../../engine/log-time.ts';
import type { ShellCall } from './shell-call.ts';
import { checkOperandCount, type Subcommand } from './subcommand.ts';

const TESTS: Record<string, (status: FileStatus, fs: FileSystem) => boolean> = {
  d: (status) => status.isDirectory,
  e: () => true,
  f: (status) => !status.isDirectory,
  s: (status) => status.lengthBytes > 0,
  w: (status, fs) => fs.permits(status.path, 'WRITE'),
  r: (status, fs) => fs.permits(status.path, 'READ'),
  z: (status) => status.lengthBytes === 0,
};

export const test: Subcommand = {
  usage: '-[defswrz] <path>',
  flags: Object.keys(TESTS),
  minOperands: 1,
  maxOperands: 1,
  run(call: ShellCall): void {
    const [flag, another] = call.flags.keys();
    if (flag === undefined) throw illegalArgument('No test flag given');
    if (another !== undefined) throw illegalArgument('Only one test flag is allowed');
    for (const { status } of call.expand(call.operands)) {
      if (!status || !TESTS[flag]?.(status, call.fs)) call.exitCode = 1;
    }
  },
};

const STAT_FIELDS: Record<string, (status: FileStatus) => string | number> = {
  a: (status) => status.mode.toString(8),
  A: (status) => formatMode(status.mode),
  b: (status) => status.lengthBytes,
  F: (status) => (status.isDirectory ? 'directory' : 'regular file'),
  g: (status) => status.group,
  n: (status) => nameOf(status.path),
  o: (status) => status.blockSizeBytes,
  r: (status) => status.replication,
  u: (status) => status.owner,
  y: (status) => logTime(status.modifiedMs).slice(0, 'yyyy-MM-dd HH:mm:ss'.length),
  Y: (status) => status.modifiedMs,
};

function statField(letter: string, status: FileStatus): string {
  if (letter === 'x' || letter === 'X') throw new NotModelled('access times in HDFS');
  return String(STAT_FIELDS[letter]?.(status) ?? letter);
}

export const stat: Subcommand = {
  usage: '[format] <path> ...',
  flags: ['R'],
  minOperands: 1,
  run(call: ShellCall): void {
    const [format = '', ...paths] = call.operands[0]?.includes('%') ? call.operands : ['%y', ...call.operands];
    checkOperandCount(paths, 1);
    call.visit(paths, call.flags.has('R'), ({ status }) => {
      call.print(format.replace(/%(.?)/gs, (_, letter) => statField(letter, status)));
    });
  },
};
