import type { Cluster, ClusterFactory, ConfFiles } from '../cluster/port.ts';
import type { Work } from './work.ts';

/** Stands where there is no cluster but the scenarios' own. Whatever needs more than its files throws `problem`. */
export function confOnDisk(conf: ConfFiles, problem: string): Cluster {
  const onDisk: Partial<Cluster> = { readConf: async () => conf, isReadOnly: () => false };
  const refuse = (): never => {
    throw new Error(problem);
  };
  return new Proxy(onDisk as Cluster, { get: (target, name: keyof Cluster) => target[name] ?? refuse });
}

/** For scenarios that run on a conf folder, with no lab and no student. */
export function workOnConf(conf: ConfFiles, boot: ClusterFactory): Work {
  return {
    isConfOnly: true,
    cluster: confOnDisk(conf, 'this step needs a lab and a submission'),
    journal: [],
    idleMetrics: {},
    rootQueue: undefined,
    boot,
    file: (name) => {
      const text = conf.get(name);
      return text === undefined ? { state: 'missing', lookalikes: [] } : { state: 'untouched', text };
    },
  };
}
