import { RESERVE_CLASS } from '../../cluster/reserve-options.ts';
import { counted } from '../../model/wording.ts';
import { whyHeldUp } from '../causes/named-job.ts';
import { durationText } from '../durations.ts';
import { topic } from '../vocabulary.ts';
import { code } from '../wording.ts';
import type { LabWorld } from '../world.ts';

const step = topic('Reservations and services');

const RESERVATION = `When ana reserves 3 containers of 256 MB and 1 core in root.default as "cache"
  Then "cache" holds 3 containers within 2 minutes`;

step({
  text: '{user} reserves {int} container(s) of {memory} and {int} core(s) in {queue} as {string}',
  means:
    'Starts an unmanaged ApplicationMaster, which takes no container itself. It holds what it gets for ever, and asks again for what it loses.',
  example: RESERVATION,
  run: reserve,
});
step({
  text: '{string} holds {int} container(s) within {duration}',
  means: 'It holds exactly that many, beside its ApplicationMaster, and still does 5 seconds later.',
  example: RESERVATION,
  run: expectHeld,
});

/** A count that is only passed through, on the way up or down, is not what the scheduler settled on. */
const STEADY_MS = 5000;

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

async function expectHeld(this: LabWorld, name: string, count: number, withinMs: number): Promise<void> {
  const { workload } = this;
  const { cluster } = workload;
  const job = workload.job(name);
  const held = (): number => job.running.filter(({ role }) => role !== 'ApplicationMaster').length;
  const deadlineMs = cluster.nowMs() + withinMs;
  for (;;) {
    await workload.watch(() => held() === count || job.hasEnded, deadlineMs - cluster.nowMs());
    if (held() !== count) break;
    await workload.watch(() => held() !== count, STEADY_MS);
    if (held() === count && job.application?.launchTime) return;
    if (held() === count) break;
  }
  const expected = `${code(name)} holds ${counted(count, 'container')} within ${durationText(withinMs)}.`;
  this.fail(expected, whyHeldUp(workload, job, `It holds ${held()}.`));
}
