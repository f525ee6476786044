import type { Application } from '../../../engine/resourcemanager/application.ts';
import type { ResourceManager } from '../../../engine/resourcemanager/resource-manager.ts';
import { masterAddresses } from '../views/applications.ts';

/** What Spark's client logs of YARN's report, each time that the state changes. */
export function describeApplication(rm: ResourceManager | undefined, application: Application): string {
  const { attempt } = application;
  const addresses = rm && attempt && masterAddresses(rm, attempt);
  const fields = {
    'client token': '',
    diagnostics: application.diagnostics,
    'ApplicationMaster host': addresses?.host,
    'ApplicationMaster RPC port': addresses?.rpcPort ?? -1,
    queue: application.queue,
    'start time': application.submittedMs,
    'final status': application.finalStatus,
    'tracking URL': addresses?.trackingUrl,
    user: application.user,
  };
  return Object.entries(fields)
    .map(([name, value]) => `\n\t ${name}: ${value || 'N/A'}`)
    .join('');
}
