import { addressOf } from '../../../engine/ha/addresses.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import type { HttpReply } from '../../port.ts';
import { response } from './response.ts';

/** What a standby answers itself. */
const OWN_PAGES = /^\/(ws\/v1\/cluster\/info|cluster\/cluster|conf|stacks|logLevel|logs|isActive|jmx|prom|proxy\/.*)$/;
const TEXT = { 'Content-Type': 'text/plain;charset=utf-8' };
const RETRY = 'next.refresh.interval';

/** Undefined for a page that it does not pass on. */
export function redirectFromStandby(
  standby: ResourceManager,
  active: ResourceManager | undefined,
  url: URL,
): HttpReply | undefined {
  const { pathname, search, searchParams } = url;
  if (OWN_PAGES.test(pathname)) return undefined;
  if (active) {
    const Location = `http://${addressOf(active.conf, 'webapp.address')}${pathname}${search}`;
    return response(
      standby,
      307,
      { ...TEXT, Location },
      `This is standby RM. The redirect url is: ${pathname}${search}\n`,
    );
  }
  const retries = Number(searchParams.get(RETRY) ?? 0);
  // Hadoop multiplies this by a random figure from 0.5 to 1.5.
  const seconds = 5 * 2 ** retries;
  const state = `HA Zookeeper Connection State: ${standby.zooKeeperState}\n`;
  if (!(seconds <= 300)) return response(standby, 200, TEXT, `There is no active RM right now.\n${state}`);
  const again = new URL(url);
  again.searchParams.set(RETRY, `${retries + 1}`);
  const body = `Can not find any active RM. Will retry in next ${seconds} seconds.\n${state}`;
  return response(standby, 307, { ...TEXT, Refresh: `${seconds};url=${again}` }, body);
}
