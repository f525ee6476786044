import type { Container } from '../../framework/container-program.ts';
import { CounterTotals } from '../counters.ts';
import type { TaskAttempt } from '../task/task-attempt.ts';

const PLURAL = { map: 'MAPS', reduce: 'REDUCES' } as const;

/** The sum of the finished tasks' counters, and what the ApplicationMaster counts itself. */
export class JobCounters extends CounterTotals {
  constructor(
    /** Hadoop still counts time in slots, each the size of the minimum allocation. */
    private readonly slotMb: number,
  ) {
    super();
    this.add({ SLOTS_MILLIS_MAPS: 0, SLOTS_MILLIS_REDUCES: 0 });
  }

  placed({ task, followsFailure }: TaskAttempt, container: Container): void {
    if (task.type === 'reduce') return;
    if (followsFailure || task.host === undefined) this.increment('OTHER_LOCAL_MAPS');
    else this.increment(task.host === container.host ? 'DATA_LOCAL_MAPS' : 'RACK_LOCAL_MAPS');
  }

  launched({ task }: TaskAttempt): void {
    this.increment(`TOTAL_LAUNCHED_${PLURAL[task.type]}`);
  }

  ended({ task, launch }: TaskAttempt, state: 'SUCCEEDED' | 'FAILED' | 'KILLED', nowMs: number): void {
    const tasks = PLURAL[task.type];
    if (state !== 'SUCCEEDED') this.increment(`NUM_${state}_${tasks}`);
    if (!launch) return;
    const durationMs = nowMs - launch.timeMs;
    const { memoryMb, vcores } = launch.container.resource;
    this.increment(`MILLIS_${tasks}`, durationMs);
    this.increment(`MB_MILLIS_${tasks}`, durationMs * memoryMb);
    this.increment(`VCORES_MILLIS_${tasks}`, durationMs * vcores);
    this.increment(`SLOTS_MILLIS_${tasks}`, this.slotMb > 0 ? durationMs * Math.ceil(memoryMb / this.slotMb) : 0);
  }
}
