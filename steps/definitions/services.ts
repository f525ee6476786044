import { RESERVE_CLASS } from '../../cluster/reserve-options.ts';
import { topic } from '../vocabulary.ts';
import type { LabWorld } from '../world.ts';

const step = topic('Reservations and services');

const RESERVATION = `When analyst reserves 3 containers of 256 MB and 1 core in root.default as "cache"
  Then "cache" holds 3 containers within 2 minutes`;

step({
  text: '{user} reserves {int} container(s) of {memory} and {int} core(s) in {queue} as {string}',
  means:
    'Starts an unmanaged ApplicationMaster, which takes no container itself. It holds what it gets for ever, and asks again for what it loses.',
  example: RESERVATION,
  run: reserve,
});
async function reserve(
  this: LabWorld,
  user: string,
  containers: number,
  memory: number,
  vcores: number,
  queue: string,
  name: string,
): Promise<void> {
  const options = Object.entries({ name, queue, containers, memory, vcores }).map(
    ([key, value]) => `--${key}=${value}`,
  );
  this.job = (await this.workload.start(user, name, ['yarn', RESERVE_CLASS, ...options])).application;
}
