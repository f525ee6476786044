import type { Cluster } from '../../cluster/port.ts';

/** The same cluster, but for these methods. */
export function overriding(cluster: Cluster, overrides: Partial<Cluster>): Cluster {
  return new Proxy(cluster, { get: (target, name: keyof Cluster) => overrides[name] ?? target[name]?.bind(target) });
}

export async function isQuiet(cluster: Cluster): Promise<boolean> {
  return (
    (await cluster.applications()).every(({ finishedTime }) => finishedTime > 0) && !(await cluster.isWindingDown())
  );
}
