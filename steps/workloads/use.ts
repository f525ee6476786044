import type { Cluster } from '../../cluster/port.ts';
import { groupBy } from '../../model/group-by.ts';
import type { ContainerSpan } from '../../model/timeline.ts';
import type { WorkloadResult } from './play.ts';

/** The memory that some containers held while a workload ran. */
export interface Use {
  readonly peakMb: number;
  /** When it first held that. */
  readonly peakAtMs: number;
  readonly meanMb: number;
  /** The mean in each of as many equal slices of the time as were asked for. */
  readonly slicesMb: readonly number[];
}

/** By the path of each leaf that has had a container. */
export async function containersByQueue(cluster: Cluster): Promise<Map<string, ContainerSpan[]>> {
  const queues = new Map((await cluster.applications()).map(({ id, queue }) => [id, queue]));
  return groupBy(cluster.evidence().containers, ({ applicationId }) => queues.get(applicationId));
}

export function useOf(
  containers: readonly ContainerSpan[],
  { startMs, endMs }: Pick<WorkloadResult, 'startMs' | 'endMs'>,
  slices: number = 1,
): Use {
  const changes = new Map<number, number>();
  const change = (timeMs: number, mb: number): void => {
    const atMs = Math.max(startMs, timeMs);
    if (atMs <= endMs) changes.set(atMs, (changes.get(atMs) ?? 0) + mb);
  };
  for (const container of containers) {
    change(container.startMs, container.memoryMb);
    change(container.endMs ?? Number.POSITIVE_INFINITY, -container.memoryMb);
  }
  change(endMs, 0);

  const sliceMs = Math.max(1, endMs - startMs) / slices;
  const slicesMb = new Array<number>(slices).fill(0);
  let [heldMb, sinceMs, peakMb, peakAtMs] = [0, startMs, 0, startMs];
  for (const timeMs of Float64Array.from(changes.keys()).sort()) {
    const [from, to] = [(sinceMs - startMs) / sliceMs, (timeMs - startMs) / sliceMs];
    for (let slice = Math.floor(from); slice < Math.min(to, slices); slice += 1)
      slicesMb[slice] = (slicesMb[slice] ?? 0) + heldMb * (Math.min(to, slice + 1) - Math.max(from, slice));
    heldMb += changes.get(timeMs) ?? 0;
    sinceMs = timeMs;
    if (heldMb > peakMb) [peakMb, peakAtMs] = [heldMb, timeMs];
  }
  return { peakMb, peakAtMs, meanMb: slicesMb.reduce((sum, mb) => sum + mb, 0) / slices, slicesMb };
}
