import type { Adapter } from '../grader/worker/adapter.ts';

export interface AdapterOptions {
  readonly hadoop?: string;
  readonly url?: string;
}

/** Tries what the options name, so that a wrong folder or address is an error of usage and never a student's result. */
export async function chooseAdapter({ hadoop, url }: AdapterOptions): Promise<Adapter> {
  if (hadoop !== undefined) {
    const installation = await (await import('../cluster/hadoop/install/installation.ts')).findInstallation(hadoop);
    await (await import('../cluster/hadoop/machine/folder.ts')).killClustersOnSignals();
    return { kind: 'hadoop', installation };
  }
  if (url !== undefined) {
    const cluster = await (await import('../cluster/remote/remote-cluster.ts')).connectRemote(url, new Map());
    await cluster.stop();
    return { kind: 'remote', url };
  }
  return { kind: 'embedded' };
}
