import type { Clock } from '../clock.ts';
import type { Configuration } from '../conf/configuration.ts';
import type { FileSystem } from './file-system.ts';
import { HdfsClient } from './hdfs-client.ts';
import { Namespace } from './namespace.ts';

/** A small HDFS in memory. Its operations take no virtual time. */
export class Hdfs {
  private readonly namespace: Namespace;

  constructor(
    private readonly clock: Clock,
    private readonly nameNodeConf: Configuration,
  ) {
    this.namespace = new Namespace(clock, nameNodeConf.get('dfs.permissions.superusergroup') ?? '');
  }

  /** Never throws. If `conf` names another file system, each operation is `NotModelled`. */
  client(user: string, conf: Configuration): FileSystem {
    return new HdfsClient({ clock: this.clock, namespace: this.namespace, conf: this.nameNodeConf }, user, conf);
  }
}
