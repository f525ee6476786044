import { byPath } from '../../../engine/hdfs/path.ts';
import { formatMode } from '../../../engine/hdfs/permissions.ts';
import { logTime } from '../../../engine/log-time.ts';
import { type ExistingItem, itemsIn } from './item.ts';
import type { ShellCall } from './shell-call.ts';
import { formatSize } from './space.ts';
import type { Subcommand } from './subcommand.ts';

export const ls: Subcommand = {
  usage: '[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [-e] [<path> ...]',
  flags: ['C', 'd', 'h', 'R', 't', 'S', 'r'],
  flagsNotModelled: /^(q|u|e)$/,
  minOperands: 0,
  run(call: ShellCall): void {
    const listing = new Listing(call);
    call.eachExisting(call.expand(call.operands.length > 0 ? call.operands : ['.']), (item) => {
      if (item.status.isDirectory && !call.flags.has('d')) listing.printDirectory(item);
      else listing.print([item]);
    });
  },
};

/** Columns widen as longer values turn up, and never narrow again. */
class Listing {
  private ownerWidth = 0;
  private groupWidth = 0;

  constructor(private readonly call: ShellCall) {}

  printDirectory(directory: ExistingItem): void {
    const { flags, fs } = this.call;
    const items = itemsIn(fs, directory);
    // Hadoop ignores the order flags in a recursive listing.
    if (!flags.has('R') && items.length > 0) {
      if (!flags.has('C')) this.call.print(`Found ${items.length} items`);
      items.sort((a, b) => (flags.has('r') ? this.compare(b, a) : this.compare(a, b)));
    }
    this.print(items);
  }

  print(items: readonly ExistingItem[]): void {
    const { flags } = this.call;
    for (const { status } of items) {
      this.ownerWidth = Math.max(this.ownerWidth, status.owner.length);
      this.groupWidth = Math.max(this.groupWidth, status.group.length);
    }
    this.call.each(items, (item) => {
      this.call.print(flags.has('C') ? item.shown : this.line(item));
      if (flags.has('R') && !flags.has('d') && item.status.isDirectory) this.printDirectory(item);
    });
  }

  private compare({ status: a }: ExistingItem, { status: b }: ExistingItem): number {
    if (this.call.flags.has('t')) return b.modifiedMs - a.modifiedMs;
    return this.call.flags.has('S') ? b.lengthBytes - a.lengthBytes : byPath(a, b);
  }

  private line({ shown, status }: ExistingItem): string {
    return [
      (status.isDirectory ? 'd' : '-') + formatMode(status.mode),
      String(status.isDirectory ? '-' : status.replication).padStart(3),
      status.owner.padEnd(this.ownerWidth),
      status.group.padEnd(this.groupWidth),
      formatSize(status.lengthBytes, this.call).padStart(10),
      logTime(status.modifiedMs).slice(0, 'yyyy-MM-dd HH:mm'.length),
      shown,
    ].join(' ');
  }
}
