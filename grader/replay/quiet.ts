import type { Cluster } from '../../cluster/port.ts';

export async function isQuiet(cluster: Cluster): Promise<boolean> {
  return (
    (await cluster.applications()).every(({ finishedTime }) => finishedTime > 0) && !(await cluster.isWindingDown())
  );
}
