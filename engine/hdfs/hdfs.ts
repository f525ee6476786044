import type { Clock } from '../clock.ts';
import type { Configuration } from '../conf/configuration.ts';
import type { FileSystem } from './file-system.ts';
import { HdfsClient } from './hdfs-client.ts';
import { Namespace } from './namespace.ts';
import { type DataNode, DEFAULT_RACK } from './placement.ts';

/** A small HDFS in memory. Its operations take no virtual time. */
export class Hdfs {
  /** One on each machine. They are always up. */
  readonly dataNodes: readonly DataNode[];
  private readonly namespace: Namespace;

  constructor(
    private readonly clock: Clock,
    readonly nameNodeConf: Configuration,
    machines: readonly { readonly host: string; readonly rack?: string }[],
  ) {
    this.dataNodes = machines.map(({ host, rack = DEFAULT_RACK }) => ({ host, rack }));
    this.namespace = new Namespace(clock, nameNodeConf.get('dfs.permissions.superusergroup') ?? '');
  }

  /** Never throws. If `conf` names another file system, each operation is `NotModelled`. */
  client(user: string, conf: Configuration, host: string = 'localhost'): FileSystem {
    const { clock, namespace, nameNodeConf, dataNodes } = this;
    return new HdfsClient({ clock, namespace, conf: nameNodeConf, dataNodes }, user, conf, host);
  }
}
