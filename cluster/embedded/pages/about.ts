import type { Engine } from '../../../engine/engine.ts';
import { failsOverByItself, targetsOf } from '../../../engine/ha/addresses.ts';
import type { RmDaemon } from '../../../engine/ha/rm-daemon.ts';
import { PLACE_KEYS, storeKindOf, WORK_PRESERVING } from '../../../engine/recovery/state-store.ts';
import type { PageContent } from '../../../model/ui.ts';

/** The one page that a standby shows too. */
export function aboutPage({ resourceManagers, resourceManager, zooKeeper }: Engine, { conf }: RmDaemon): PageContent {
  const kind = storeKindOf(conf);
  const placeKey = PLACE_KEYS[kind];
  const needsZooKeeper = kind === 'ZK' || failsOverByItself(conf);
  return {
    kind: 'about',
    resourceManagers: targetsOf(conf, 'webapp.address').map(({ id, address }) => {
      const daemon = resourceManagers.at('webapp.address', address);
      const activeSinceMs = daemon?.isActive ? daemon.services.startedMs : undefined;
      return { id, address, state: daemon ? (daemon.isActive ? 'ACTIVE' : 'STANDBY') : 'DOWN', activeSinceMs };
    }),
    failsOverByItself: failsOverByItself(conf),
    isZooKeeperRunning: needsZooKeeper ? zooKeeper.isRunning : undefined,
    store: placeKey === undefined ? undefined : { name: `${kind}RMStateStore`, place: conf.trimmed(placeKey) ?? '' },
    preservesWork: conf.boolean(WORK_PRESERVING),
    epoch: resourceManager?.recovery.epoch,
  };
}
