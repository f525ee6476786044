import { type Container, type ContainerStatus, ExitStatus } from '../../framework/container-program.ts';
import type { Loss } from '../driver/executor.ts';

/** YARN's own doing, for which Spark blames neither the application nor the node. */
const NO_FAULT: readonly number[] = [
  ExitStatus.ABORTED,
  ExitStatus.KILLED_BY_APPMASTER,
  ExitStatus.KILLED_BY_RESOURCEMANAGER,
  ExitStatus.KILLED_AFTER_APP_COMPLETION,
];

/** `isFailure`: it counts toward `spark.executor.maxNumFailures`. A kill for memory fails tasks, and yet does not. */
export function lossOf(
  { id, host }: Container,
  { exitStatus, diagnostics }: ContainerStatus,
): Loss & { readonly isFailure: boolean } {
  const container = `${id} on host: ${host}`;
  if (exitStatus === ExitStatus.PREEMPTED)
    return { reason: `Container ${container} was preempted.`, isCausedByApplication: false, isFailure: false };
  if (exitStatus === ExitStatus.KILLED_EXCEEDED_PMEM || exitStatus === ExitStatus.KILLED_EXCEEDED_VMEM) {
    const limit = exitStatus === ExitStatus.KILLED_EXCEEDED_PMEM ? 'physical' : 'virtual';
    const [use = ''] = new RegExp(`[\\d.]+ [KMG]B of [\\d.]+ [KMG]B ${limit} memory used`).exec(diagnostics) ?? [];
    const reason = `Container killed by YARN for exceeding ${limit} memory limits. ${use}. Consider boosting spark.executor.memoryOverhead.`;
    return { reason, isCausedByApplication: true, isFailure: false };
  }
  const isFailure = !NO_FAULT.includes(exitStatus);
  const lead = isFailure ? 'Container from a bad node' : 'Container marked as failed';
  const reason = `${lead}: ${container}. Exit status: ${exitStatus}. Diagnostics: ${diagnostics}.`;
  return { reason, isCausedByApplication: isFailure, isFailure };
}
