import type { Configuration } from '../../../engine/conf/configuration.ts';
import { SERVICES } from '../../../engine/ha/addresses.ts';
import type { Site } from '../machine/site.ts';
import { addressFor } from './own-settings.ts';
import type { Definition } from './screened-conf.ts';

const RM = 'yarn.resourcemanager';

/** `job` is any JVM whose conf an ApplicationMaster may get. */
export type Reader = 'resourcemanager' | 'job' | 'client';

/** An address that Hadoop would work out for itself, and that would then be a port of the host's. */
export interface ImpliedAddress {
  readonly definition: Definition;
  readonly readers: readonly Reader[];
}

/**
 * For each id, the addresses that no setting has given it. Its host name never reaches Hadoop. Two kinds of JVM must
 * still miss what the submission lacks: a ResourceManager refuses an id with no host, and MapReduce's ApplicationMaster
 * dies without a web address. Neither calls that address.
 */
export function impliedAddresses(
  ids: Iterable<string>,
  isGiven: (key: string) => boolean,
  conf: Configuration,
  site: Site,
): ImpliedAddress[] {
  return [...ids].flatMap((id) =>
    Object.entries(SERVICES).flatMap(([service, port]) => {
      const key = `${RM}.${service}.${id}`;
      const readers: Reader[] = ['client'];
      if (service !== 'webapp.address') readers.push('job');
      if (conf.raw(`${RM}.hostname.${id}`) !== undefined) readers.push('resourcemanager');
      return isGiven(key) ? [] : { definition: [key, addressFor(key, port, site)] as const, readers };
    }),
  );
}
