import type { MemoryExcess } from '../decisions.ts';
import { ExitStatus } from '../framework/container-program.ts';
import type { NodeSettings } from './node-settings.ts';

const BYTES_PER_MB = 2 ** 20;
const BYTES_PER_PAGE = 4096;

export interface Footprint {
  readonly physicalMb: number;
  readonly virtualMb: number;
}

interface MonitoredContainer {
  readonly id: string;
  readonly pid: number;
  readonly memoryMb: number;
  readonly command: string;
}

interface MemoryViolation {
  readonly exitStatus: number;
  readonly message: string;
  readonly figures: MemoryExcess;
  /** Twice over the limit is killed at the first look. Less is allowed one interval, in case it is only a fork. */
  readonly looks: 1 | 2;
}

/** Virtual memory is checked first, so a container over both limits is blamed for that one. */
export function findViolation(
  monitor: NodeSettings['monitor'],
  container: MonitoredContainer,
  footprint: Footprint,
): MemoryViolation | undefined {
  const { physicalMb, virtualMb } = footprint;
  const virtualLimitMb = container.memoryMb * monitor.virtualRatio;
  const isVirtual = monitor.checksVirtual && virtualMb > virtualLimitMb;
  if (!isVirtual && !(monitor.checksPhysical && physicalMb > container.memoryMb)) return undefined;
  const [usedMb, limitMb] = isVirtual ? [virtualMb, virtualLimitMb] : [physicalMb, container.memoryMb];
  const excess = `${Math.round((usedMb - limitMb) * BYTES_PER_MB)}B beyond the '${isVirtual ? 'VIRTUAL' : 'PHYSICAL'}'`;
  return {
    exitStatus: isVirtual ? ExitStatus.KILLED_EXCEEDED_VMEM : ExitStatus.KILLED_EXCEEDED_PMEM,
    figures: {
      limit: isVirtual ? 'virtual' : 'physical',
      usedMb,
      limitMb,
      containerMb: container.memoryMb,
      virtualRatio: monitor.virtualRatio,
    },
    looks: usedMb > 2 * limitMb ? 1 : 2,
    message:
      `Container [pid=${container.pid},containerID=${container.id}] is running ${excess} memory limit. Current usage: ` +
      `${size(physicalMb)} of ${size(container.memoryMb)} physical memory used; ` +
      `${size(virtualMb)} of ${size(virtualLimitMb)} virtual memory used. Killing container.\n` +
      processTree(container, footprint),
  };
}

function processTree({ id, pid, command }: MonitoredContainer, { physicalMb, virtualMb }: Footprint): string {
  const usage = `${virtualMb * BYTES_PER_MB} ${(physicalMb * BYTES_PER_MB) / BYTES_PER_PAGE}`;
  return (
    `Dump of the process-tree for ${id} :\n\t|- PID PPID PGRPID SESSID CMD_NAME USER_MODE_TIME(MILLIS) ` +
    'SYSTEM_TIME(MILLIS) VMEM_USAGE(BYTES) RSSMEM_USAGE(PAGES) FULL_CMD_LINE\n' +
    `\t|- ${pid} ${pid - 1} ${pid} ${pid} (java) 0 0 ${usage} ${command} \n`
  );
}

/** `128 MB`, `170.3 MB`, `2.1 GB`. */
function size(mb: number): string {
  const [amount, unit] = mb >= 1024 ? [mb / 1024, 'GB'] : [mb, 'MB'];
  return `${Number.isInteger(amount) ? amount : amount.toFixed(1)} ${unit}`;
}
