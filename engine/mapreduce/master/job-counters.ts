import type { Level } from '../../scheduler/places.ts';
import { CounterTotals } from '../counters.ts';
import type { AttemptEnd, TaskAttempt } from '../task/task-attempt.ts';

const PLURAL = { map: 'MAPS', reduce: 'REDUCES' } as const;
const LOCALITY = { node: 'DATA_LOCAL_MAPS', rack: 'RACK_LOCAL_MAPS', any: 'OTHER_LOCAL_MAPS' } as const;

/** The sum of the finished tasks' counters, and what the ApplicationMaster counts itself. */
export class JobCounters extends CounterTotals {
  readonly mapsByLevel = { node: 0, rack: 0, any: 0 };

  constructor(
    /** Hadoop still counts time in slots, each the size of the minimum allocation. */
    private readonly slotMb: number,
    private readonly isUber: boolean,
  ) {
    super();
    this.add({ SLOTS_MILLIS_MAPS: 0, SLOTS_MILLIS_REDUCES: 0 });
  }

  placed({ task }: TaskAttempt, level: Level): void {
    if (task.type === 'reduce') return;
    this.increment(LOCALITY[level]);
    this.mapsByLevel[level] += 1;
  }

  launched({ task }: TaskAttempt): void {
    this.increment(`TOTAL_LAUNCHED_${PLURAL[task.type]}`);
    if (!this.isUber) return;
    this.increment('TOTAL_LAUNCHED_UBERTASKS');
    this.increment(`NUM_UBER_SUB${PLURAL[task.type]}`);
  }

  ended(attempt: TaskAttempt, { state, timeMs }: AttemptEnd): void {
    const { task, launch } = attempt;
    this.unsuccessful(attempt, state);
    if (!launch) return;
    const tasks = PLURAL[task.type];
    const durationMs = timeMs - launch.timeMs;
    // An uber task has no container of its own.
    const { memoryMb, vcores } = this.isUber ? { memoryMb: 0, vcores: 0 } : launch.container.resource;
    this.increment(`MILLIS_${tasks}`, durationMs);
    this.increment(`MB_MILLIS_${tasks}`, durationMs * memoryMb);
    this.increment(`VCORES_MILLIS_${tasks}`, durationMs * vcores);
    this.increment(`SLOTS_MILLIS_${tasks}`, this.slotMb > 0 ? durationMs * Math.ceil(memoryMb / this.slotMb) : 0);
  }

  unsuccessful({ task }: TaskAttempt, state: AttemptEnd['state']): void {
    if (state !== 'SUCCEEDED') this.increment(`NUM_${state}_${PLURAL[task.type]}`);
    if (state === 'FAILED' && this.isUber) this.increment('NUM_FAILED_UBERTASKS');
  }

  /** An attempt of an earlier ApplicationMaster. Its place and its time are not counted again. */
  recovered(attempt: TaskAttempt): void {
    this.increment(`TOTAL_LAUNCHED_${PLURAL[attempt.task.type]}`);
    if (attempt.end) this.unsuccessful(attempt, attempt.end.state);
  }
}
