import { bootEmbedded } from '../../cluster/embedded/embedded-cluster.ts';
import type { ClusterFactory } from '../../cluster/port.ts';

/** The one place that picks which adapter answers for the `Cluster` port. */
export const bootCluster: ClusterFactory = bootEmbedded;
