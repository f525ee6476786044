import { HadoopException } from '../../../engine/errors.ts';
import type { Routine } from '../../../engine/process.ts';
import type { Command } from '../command.ts';
import { type QueueReport, twoDecimals } from '../schedulers/scheduler-view.ts';
import { schedulerViewOf } from '../schedulers/view-of.ts';
import { type Client, type Outcome, optionCommand, REFUSED } from './client.ts';
import { notModelled, type Options } from './options.ts';

const HEADINGS = [
  ...['Queue Name', 'Queue Path', 'State', 'Capacity', 'Current Capacity'],
  ...['Maximum Capacity', 'Weight', 'Maximum Parallel Apps'],
];

export const queueCommand: Command = optionCommand({
  name: 'queue',
  options: { status: 'one', list: 'one', ...notModelled('subClusterId') },
  usage: ['-status <Queue Name>', '-list <Parent Queue Name, or all>'],
  ignoresOperands: true,
  idleExitCode: REFUSED,
  *run(client: Client, options: Options): Routine<Outcome> {
    const [name, parent] = [options.value('status'), options.value('list')];
    if (name !== undefined) return client.args.length > 4 ? 'misuse' : yield* printStatus(client, name);
    if (parent === undefined || options.has('help')) return undefined;
    return client.args.length === 2 ? yield* printQueues(client, parent) : 'misuse';
  },
});

function* printStatus(client: Client, name: string): Routine<number> {
  const queue = schedulerViewOf(yield* client.connect()).queue(name);
  if (queue) client.print('Queue Information : ', ...queue.statusLines());
  else client.print(`Cannot get queue from RM by queueName = ${name}, please check.`);
  return queue ? 0 : REFUSED;
}

export function descendantsOf(queue: QueueReport): QueueReport[] {
  return queue.children().flatMap((child) => [child, ...descendantsOf(child)]);
}

function* printQueues(client: Client, name: string): Routine<number> {
  const wantsAll = name.toLowerCase() === 'all';
  const parent = schedulerViewOf(yield* client.connect()).queue(wantsAll ? 'root' : name);
  if (!parent) {
    const call = 'org.apache.hadoop.yarn.api.records.QueueInfo.getChildQueues()';
    throw new HadoopException('java.lang.NullPointerException', `Cannot invoke "${call}" because "parent" is null`);
  }
  const rows = (wantsAll ? descendantsOf(parent) : parent.children()).map((queue) => [
    queue.name,
    queue.hasPathField ? queue.path : 'null',
    queue.state,
    ...[queue.capacity, queue.currentCapacity, queue.maximumCapacity].map((share) => `${twoDecimals(share * 100)}%`),
    twoDecimals(queue.weight),
    String(queue.maxParallelApplications),
  ]);
  for (const line of boxedTable(`${rows.length} queues were found`, rows)) client.print(line);
  return 0;
}

function boxedTable(title: string, rows: readonly (readonly string[])[]): string[] {
  const widths = HEADINGS.map(
    (heading, column) => Math.max(heading.length, ...rows.map((row) => row[column]?.length ?? 0)) + 2,
  );
  const centred = (text: string, width: number = 0): string => text.padStart((width + text.length) >> 1).padEnd(width);
  const line = (cells: readonly string[]): string =>
    `|${cells.map((cell, column) => centred(cell, widths[column])).join('|')}|`;
  const rule = `+${widths.map((width) => '-'.repeat(width)).join('+')}+`;
  const inner = rule.length - 2;
  const top = [`+${'-'.repeat(inner)}+`, `|${centred(title, inner)}|`, rule, line(HEADINGS), rule];
  return rows.length === 0 ? top : [...top, ...rows.map(line), rule];
}
