import { formatJavaFloat } from '../../../engine/conf/java-numbers.ts';
import { NotModelled } from '../../../engine/errors.ts';
import type { Routine } from '../../../engine/process.ts';
import type { CommandContext } from '../command.ts';
import type { QueueReport } from '../schedulers/scheduler-view.ts';
import { schedulerViewOf } from '../schedulers/view-of.ts';
import { Client, REFUSED } from './client.ts';
import { descendantsOf } from './queue-command.ts';

const USAGE = ['Usage: queue <command> <args>', '\t[-list]', '\t[-info <job-queue-name>]', '\t[-showacls]'];

export function* mapredQueueCommand(context: CommandContext): Routine<number> {
  const client = new Client(context);
  const [word, name, ...rest] = client.args;
  if (word === '-info' && rest.join() === '-showJobs') throw new NotModelled('`mapred queue -showJobs`');
  const queueName = word === '-info' && name !== '-showJobs' && rest.length === 0 ? name : undefined;
  if (word !== '-list' && word !== '-showacls' && queueName === undefined) {
    client.warn(...USAGE);
    return REFUSED;
  }
  client.announce();
  const rm = yield* client.connect();
  const queue = schedulerViewOf(rm).queue(queueName ?? 'root');
  if (!queue) client.print(`Queue "${queueName}" does not exist.`);
  else if (word === '-showacls') printRights(client, [queue, ...descendantsOf(queue)]);
  else if (word === '-info') printQueue(client, queue, '');
  else for (const child of queue.children()) printTree(client, child, '');
  return 0;
}

function printQueue(client: Client, queue: QueueReport, indent: string): void {
  const [capacity, maximum, current] = [queue.capacity, queue.maximumCapacity, queue.currentCapacity].map((share) =>
    share < 0 ? 'UNDEFINED' : formatJavaFloat(share * 100),
  );
  const lines = [
    '======================',
    `Queue Name : ${queue.name} `,
    `Queue State : ${queue.state.toLowerCase()} `,
    `Scheduling Info : Capacity: ${capacity}, MaximumCapacity: ${maximum}, CurrentCapacity: ${current} `,
  ];
  client.print(...lines.map((line) => indent + line));
}

function printTree(client: Client, queue: QueueReport, indent: string): void {
  printQueue(client, queue, indent);
  for (const child of queue.children()) printTree(client, child, `${indent}    `);
}

function printRights(client: Client, queues: readonly QueueReport[]): void {
  client.print(`Queue acls for user :  ${client.user}`, '', 'Queue  Operations', '=====================');
  for (const queue of queues) client.print(`${queue.path}  ${queue.operationsOf(client.user).join(',')}`);
}
