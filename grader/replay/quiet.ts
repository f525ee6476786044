import { isLongLived } from '../../cluster/application-list.ts';
import type { Cluster } from '../../cluster/port.ts';

/** No job is left to wait for. A service that runs is not one, since it never ends. */
export async function isQuiet(cluster: Cluster): Promise<boolean> {
  return (
    (await cluster.applications()).every((each) => each.finishedTime > 0 || isLongLived(each)) &&
    !(await cluster.isWindingDown())
  );
}
