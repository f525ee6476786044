import type { Configuration } from '../../conf/configuration.ts';
import { HadoopException } from '../../errors.ts';
import type { ContainerContext } from '../../framework/container-program.ts';

const IDS = 'yarn.resourcemanager.ha.rm-ids';

/**
 * An ApplicationMaster's web pages need the web address of each ResourceManager, and unlike every daemon they do not
 * work it out from the host name. They also take a space in the list for a part of an id. Without its pages, the
 * ApplicationMaster throws when it registers.
 */
export function checkProxyFilter(conf: Configuration, { trace, container }: ContainerContext): void {
  const missing = missingWebAddress(conf);
  if (missing === undefined) return;
  const settings = [conf.setting(missing), conf.setting(IDS)];
  trace.record({ kind: 'web-address-missing', applicationId: container.applicationId, settings });
  throw new HadoopException(
    'java.lang.NullPointerException',
    'Cannot invoke "org.apache.hadoop.yarn.webapp.WebApp.port()" because "this.webApp" is null',
    { settings },
  );
}

/** The first key that it looks for in vain. */
export function missingWebAddress(conf: Configuration): string | undefined {
  return (conf.get(IDS)?.split(',') ?? [])
    .filter(Boolean)
    .map((id) => `yarn.resourcemanager.webapp.address.${id}`.trim())
    .find((key) => conf.get(key) === undefined);
}
