import type { Configuration } from '../../conf/configuration.ts';
import { NotModelled } from '../../errors.ts';
import type { Routine } from '../../process.ts';
import { connect } from '../../resourcemanager/connect.ts';
import type { ResourceManager } from '../../resourcemanager/resource-manager.ts';
import type { JobClient } from './job-client.ts';

function addressIn(conf: Configuration): string {
  const address = conf.trimmed('yarn.resourcemanager.address') ?? '';
  return address.includes(':') ? address : `${address}:8032`;
}

/** The names of this machine all reach the same daemon. */
export function endpointOf(address: string): string {
  return address.replace(/^(0\.0\.0\.0|127\.0\.0\.1):/, 'localhost:');
}

/** A client's line to whichever ResourceManager runs. As in Hadoop, making one does not yet call it. */
export class ResourceManagerLink {
  private readonly address: string;

  constructor(
    private readonly client: JobClient,
    conf: Configuration,
  ) {
    this.address = addressIn(conf);
    client.emit({ kind: 'connecting', address: this.address });
  }

  /** Waits while none runs. */
  *reach(): Routine<ResourceManager> {
    const { address, client } = this;
    const rm = yield* connect(client.engine, address, (tries) => client.emit({ kind: 'retrying', address, tries }));
    const actual = addressIn(rm.conf);
    if (endpointOf(address) === endpointOf(actual)) return rm;
    throw new NotModelled(`a ResourceManager at ${address} (this cluster's is at ${actual})`);
  }
}
