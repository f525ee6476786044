import { ExitStatus } from '../framework/container-program.ts';
import type { NodeSettings } from './node-settings.ts';

const BYTES_PER_MB = 2 ** 20;

export interface Footprint {
  readonly physicalMb: number;
  readonly virtualMb: number;
}

export interface MemoryViolation {
  readonly exitStatus: number;
  readonly message: string;
  /** Twice over the limit is killed at the first look. Less is allowed one interval, in case it is only a fork. */
  readonly looks: 1 | 2;
}

/** Virtual memory is checked first, so a container over both limits is blamed for that one. */
export function findViolation(
  monitor: NodeSettings['monitor'],
  container: { readonly id: string; readonly pid: number; readonly memoryMb: number },
  { physicalMb, virtualMb }: Footprint,
): MemoryViolation | undefined {
  const virtualLimitMb = container.memoryMb * monitor.virtualRatio;
  const isVirtual = monitor.checksVirtual && virtualMb > virtualLimitMb;
  if (!isVirtual && !(monitor.checksPhysical && physicalMb > container.memoryMb)) return undefined;
  const [usedMb, limitMb] = isVirtual ? [virtualMb, virtualLimitMb] : [physicalMb, container.memoryMb];
  const excess = `${Math.round((usedMb - limitMb) * BYTES_PER_MB)}B beyond the '${isVirtual ? 'VIRTUAL' : 'PHYSICAL'}'`;
  return {
    exitStatus: isVirtual ? ExitStatus.KILLED_EXCEEDED_VMEM : ExitStatus.KILLED_EXCEEDED_PMEM,
    looks: usedMb > 2 * limitMb ? 1 : 2,
    message:
      `Container [pid=${container.pid},containerID=${container.id}] is running ${excess} memory limit. Current usage: ` +
      `${size(physicalMb)} of ${size(container.memoryMb)} physical memory used; ` +
      `${size(virtualMb)} of ${size(virtualLimitMb)} virtual memory used. Killing container.\n`,
  };
}

/** `128 MB`, `170.3 MB`, `2.1 GB`. */
function size(mb: number): string {
  const [amount, unit] = mb >= 1024 ? [mb / 1024, 'GB'] : [mb, 'MB'];
  return `${Number.isInteger(amount) ? amount : amount.toFixed(1)} ${unit}`;
}
