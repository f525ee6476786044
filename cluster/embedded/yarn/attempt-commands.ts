import { diagnosticsTime } from '../../../engine/log-time.ts';
import type { Routine } from '../../../engine/process.ts';
import type { Command } from '../command.ts';
import { findAttempt, findAttempts, findContainer, logUrl, masterAddresses, NotFound } from '../views/applications.ts';
import { parseApplicationId, parseAttemptId, parseContainerId } from '../views/ids.ts';
import { idOrService } from './application-reports.ts';
import { type Client, type OptionCommand, optionCommand, REFUSED } from './client.ts';
import { notModelled } from './options.ts';
import { signalContainer } from './signal-container.ts';

type Action = (client: Client, word: string) => Routine<number>;

const ATTEMPT_COLUMNS = { 'ApplicationAttempt-Id': 30, State: 20, 'AM-Container-Id': 35, 'Tracking-URL': 35 };
const CONTAINER_COLUMNS = {
  'Container-Id': 30,
  'Start Time': 20,
  'Finish Time': 20,
  State: 20,
  Host: 20,
  'Node Http Address': 20,
  'LOG-URL': 35,
};

export const attemptCommand: Command = optionCommand({
  name: 'applicationattempt',
  options: { list: 'one', status: 'one', ...notModelled('fail clusterId') },
  usage: ['-list <Application ID>', '-status <Application Attempt ID>'],
  run: listOrStatus(printAttempts, printAttemptStatus),
});

export const containerCommand: Command = optionCommand({
  name: 'container',
  options: {
    list: 'one',
    status: 'one',
    signal: 'words',
    ...notModelled('shell clusterId appTypes version components states'),
  },
  usage: ['-list <Application Attempt ID>', '-status <Container ID>', '-signal <Container ID> FORCEFUL_SHUTDOWN'],
  run: (client, options) =>
    options.has('signal')
      ? signalContainer(client, options.values('signal'))
      : listOrStatus(printContainers, printContainerStatus)(client, options),
});

function listOrStatus(list: Action, status: Action): OptionCommand['run'] {
  return function* (client, options) {
    const name = options.has('status') ? 'status' : 'list';
    const word = options.value(name);
    if (word === undefined) return undefined;
    return options.hasOnly(name) ? yield* (name === 'list' ? list : status)(client, word) : 'misuse';
  };
}

function* printAttempts(client: Client, word: string): Routine<number> {
  const id = parseApplicationId(word);
  const rm = yield* client.connect();
  const rows = findAttempts(rm, id, client.user).map((attempt) => [
    attempt.id,
    attempt.state,
    attempt.master?.id ?? 'N/A',
    masterAddresses(rm, attempt).trackingUrl,
  ]);
  client.print(`Total number of application attempts :${rows.length}`);
  client.printTable(ATTEMPT_COLUMNS, rows);
  return 0;
}

function* printContainers(client: Client, word: string): Routine<number> {
  const id = idOrService(parseAttemptId, word);
  const { containers } = findAttempt(yield* client.connect(), id, client.user);
  const rows = [...containers.values()].map((container) => {
    const { createdMs, node } = container;
    return [
      container.id,
      diagnosticsTime(createdMs),
      'N/A',
      'RUNNING',
      node.id,
      `http://${node.httpAddress}`,
      logUrl(container),
    ];
  });
  client.print(`Total number of containers :${rows.length}`);
  client.printTable(CONTAINER_COLUMNS, rows);
  return 0;
}

function* printAttemptStatus(client: Client, word: string): Routine<number> {
  const id = parseAttemptId(word);
  const rm = yield* client.connect();
  const missing = { Application: 'Application for AppAttempt', ApplicationAttempt: 'Application Attempt' };
  return unlessMissing(client, word, missing, () => {
    const attempt = findAttempt(rm, id, client.user);
    const { trackingUrl, rpcPort, host } = masterAddresses(rm, attempt);
    client.printFields('Application Attempt Report : ', {
      'ApplicationAttempt-Id': attempt.id,
      State: attempt.state,
      AMContainer: attempt.master?.id ?? 'N/A',
      'Tracking-URL': trackingUrl,
      'RPC Port': rpcPort,
      'AM Host': host,
      Diagnostics: attempt.diagnostics,
    });
  });
}

function* printContainerStatus(client: Client, word: string): Routine<number> {
  const id = parseContainerId(word);
  const rm = yield* client.connect();
  const missing = { Application: 'Application for Container', ApplicationAttempt: 'Application Attempt for Container' };
  return unlessMissing(client, word, missing, () => {
    const container = findContainer(rm, id, client.user);
    client.printFields('Container Report : ', {
      'Container-Id': container.id,
      'Start-Time': container.createdMs,
      'Finish-Time': 0,
      State: 'RUNNING',
      'Execution-Type': 'GUARANTEED',
      'LOG-URL': logUrl(container),
      Host: container.nodeId,
      NodeHttpAddress: `http://${container.node.httpAddress}`,
      ExposedPorts: '',
      Diagnostics: 'null',
    });
  });
}

/** `names` word each thing that may be missing. */
function unlessMissing(
  client: Client,
  word: string,
  names: Partial<Record<NotFound['kind'], string>>,
  report: () => void,
): number {
  try {
    report();
    return 0;
  } catch (error) {
    if (!(error instanceof NotFound)) throw error;
    client.print(`${names[error.kind] ?? error.kind} with id '${word}' doesn't exist in RM or Timeline Server.`);
    return REFUSED;
  }
}
