import { setTimeout as delay } from 'node:timers/promises';
import { NotModelled } from '../../engine/errors.ts';
import { CONTAINER_STARTS_WITHIN_MS, type Fault } from '../port.ts';
import type { Machine } from './commands/launcher.ts';
import { killMarked, markedProcesses } from './machine/processes.ts';

const POLL_MS = 200;

/** A fault whose target is already in that state changes nothing. */
export async function inject({ daemons, site }: Machine, fault: Fault): Promise<void> {
  if (fault.kind === 'slow-node') throw new NotModelled('a slow node with --hadoop');
  if (fault.kind === 'container') return killContainer(site.folder, fault.id);
  if (fault.kind === 'zookeeper') throw new NotModelled('ZooKeeper with --hadoop');
  const { action } = fault;
  const [name, host] = fault.kind === 'node' ? (['nodemanager', fault.host] as const) : ([fault.kind] as const);
  if (action === 'healthy' || action === 'unhealthy') return site.hosts.setHealth(host ?? '', action === 'healthy');
  if (action === 'start') return daemons.start(name, host);
  await daemons.stop(name, host, action);
  // The machine has gone, and its containers with it.
  if (action === 'crash' && host !== undefined)
    killMarked(site.folder, { having: `NM_HOST=${host}`, sparedPid: daemons.pidOf('datanode', host) });
}

async function killContainer(folder: string, id: string): Promise<void> {
  const having = `CONTAINER_ID=${id}`;
  const deadlineMs = Date.now() + CONTAINER_STARTS_WITHIN_MS;
  while (markedProcesses(folder, having).length === 0 && Date.now() < deadlineMs) await delay(POLL_MS);
  killMarked(folder, { having });
}
