import type { Cluster } from './port.ts';

/** The same cluster, but for these methods. */
export function overriding(cluster: Cluster, overrides: Partial<Cluster>): Cluster {
  return new Proxy(cluster, { get: (target, name: keyof Cluster) => overrides[name] ?? target[name]?.bind(target) });
}
