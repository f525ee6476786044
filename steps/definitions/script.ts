import { Then } from '@cucumber/cucumber';
import type { CommandEntry, RequestEntry } from '../../cluster/journal.ts';
import { RESOURCE_MANAGER_URL } from '../../cluster/layout.ts';
import type { ApplicationInfo } from '../../cluster/port.ts';
import { stemOf } from '../../engine/ids.ts';
import { limitBehind } from '../causes/our-limits.ts';
import { type Goal, whyCommandFailed, whyNotDone } from '../causes/script.ts';
import { unobservable } from '../causes/unobservable.ts';
import type { Cause } from '../verdict.ts';
import { code, isSlipFor, literal } from '../wording.ts';
import type { LabWorld } from '../world.ts';

Then('the script asked the ResourceManager for {string}', expectRequest);
Then('the script fetched the logs of a finished application', expectLogs);

const RESOURCE_MANAGER_PORT = new URL(RESOURCE_MANAGER_URL).port;

function expectRequest(this: LabWorld, path: string): void {
  const requests = this.work.journal.filter((entry) => entry.kind === 'request');
  if (requests.some((request) => pathOf(request) === path && whyUnanswered(request) === undefined)) return;

  const resource = path.slice(path.lastIndexOf('/') + 1);
  const goal: Goal = {
    mentions: [/\b(curl|wget|https?)\b/, new RegExp(`[/ ]${literal(resource)}(?![\\w.])`, 'i')],
    claim: new RegExp(`${literal(resource)}\\w*\\\\?"|${literal(path)}`, 'i'),
    does: `asks for ${code(path)}`,
    next: `Use \`curl\` on the ResourceManager's web address, ${code(RESOURCE_MANAGER_URL)}.`,
  };
  const found = 'No such request was answered.';
  const near = requests.findLast(
    (request) => pathOf(request).endsWith(`/${resource}`) || isSlipFor(pathOf(request), path),
  );
  const cause: Cause = near
    ? {
        found: `The script asked for ${code(near.url)}.`,
        where: near.where,
        why: whyUnanswered(near) ?? 'That is another resource.',
        next: `Compare the address with ${code(RESOURCE_MANAGER_URL + path)}, letter by letter.`,
      }
    : whyNotDone(this.work, goal, found);
  this.failOrDoubt(
    `The script asks the ResourceManager for ${code(path)}.`,
    unobservable(this.work, 'keeps no record of who read its REST API') ?? limitBehind(this.work, [goal]) ?? cause,
  );
}

function parse({ url }: RequestEntry): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined;
}

function pathOf(request: RequestEntry): string {
  return parse(request)?.pathname.replace(/\/+/g, '/').replace(/\/$/, '') ?? '';
}

function whyUnanswered(request: RequestEntry): string | undefined {
  const { status, method } = request;
  if (status === undefined) return 'Nothing answered at that host and port.';
  if (parse(request)?.port !== RESOURCE_MANAGER_PORT) return "That port is not the ResourceManager's.";
  if (method !== 'GET') return `The request used ${code(method)}, and reading a resource takes \`GET\`.`;
  return status === 200 ? undefined : `The ResourceManager answered with HTTP status ${status}.`;
}

async function expectLogs(this: LabWorld): Promise<void> {
  const jobs = await this.cluster.applications();
  const jobOf = ({ argv }: CommandEntry): ApplicationInfo | undefined =>
    jobs.find(({ id }) => argv.some((word) => word.includes(`_${stemOf(id)}`)));
  const hadFinished = (command: CommandEntry): boolean => {
    const finishedTime = jobOf(command)?.finishedTime ?? 0;
    return finishedTime > 0 && finishedTime <= command.startMs;
  };
  const commands = this.work.journal
    .filter((entry) => entry.kind === 'command')
    .filter(({ argv }) => argv[0] === 'yarn' && argv.includes('logs'));
  if (commands.some((command) => command.exitCode === 0 && hadFinished(command))) return;

  const goal: Goal = {
    mentions: [/\byarn["']? +logs\b/],
    claim: /LogType|Container: |yarn logs/,
    does: 'runs `yarn logs`',
    next: 'Give `yarn logs` the id of an application that has run and ended. `yarn application -list -appStates ALL` shows the ids.',
  };
  const found = 'No logs of a finished application were fetched.';
  const command = commands.at(-1);
  const diagnosis = command && { found, ...whyNoLogs(command, jobOf(command), hadFinished(command), goal.next) };
  this.failOrDoubt(
    '`yarn logs` succeeds for a finished application.',
    unobservable(this.work, 'keeps no record of who fetched logs') ??
      limitBehind(this.work, [goal]) ??
      diagnosis ??
      whyNotDone(this.work, goal, found),
  );
}

function whyNoLogs(
  command: CommandEntry,
  job: ApplicationInfo | undefined,
  hadFinished: boolean,
  next: string,
): Omit<Cause, 'found'> {
  const { where } = command;
  if (job && !hadFinished) {
    return {
      where,
      why: `${code(job.id)} had not ended when this command ran. Logs are gathered into HDFS only after the end.`,
      next,
    };
  }
  if (job?.launchTime === 0) return { where, why: `${code(job.id)} never had a container, so it has no logs.`, next };
  return whyCommandFailed(command, next);
}
