import type { QueueComparison, QueueFigures } from '../../model/comparison.ts';
import { timeText } from '../../model/workload.ts';
import { figure } from '../figures.ts';

const SIDES = ['old', 'new'] as const;
/** The tops that a chart of use can have, in percent. */
const TOPS = [1, 2, 5, 10, 20, 50, 100];

interface Bar {
  readonly side: string;
  /** From 0 to 1. */
  readonly width: number;
  readonly text: string;
}

/** Paths are in a box of 100 by 100. */
interface UseChart {
  readonly path: string;
  readonly top: number;
  readonly end: string;
  readonly description: string;
  readonly curves: readonly { readonly side: string; readonly outline: string; readonly limitY: string | undefined }[];
}

/** One pair of bars for each queue that had jobs, all on one scale. */
export function timeBars(queues: readonly QueueComparison[], time: 'wait' | 'taken'): { path: string; bars: Bar[] }[] {
  const busy = queues.filter((queue) => queue.path !== 'root' && hasJobs(queue));
  const lengthOf = (figures: QueueFigures | undefined): number | undefined => figures?.[time]?.p95Ms;
  // A wait of a second or two is no wait, and should not fill the chart.
  const longestMs = Math.max(60_000, ...busy.flatMap((queue) => SIDES.map((side) => lengthOf(queue[side]) ?? 0)));
  return busy.map((queue) => ({
    path: queue.path,
    bars: SIDES.map((side) => {
      const lengthMs = lengthOf(queue[side]);
      return {
        side,
        width: (lengthMs ?? 0) / longestMs,
        text: lengthMs === undefined ? 'none ran' : timeText(lengthMs),
      };
    }),
  }));
}

/** Memory over time, for the cluster and each queue that had jobs. They share the axis of time. */
export function useCharts(queues: readonly QueueComparison[]): UseChart[] {
  const endMs = Math.max(1, ...queues.flatMap((queue) => SIDES.map((side) => queue[side]?.lengthMs ?? 0)));
  return queues.filter(hasJobs).map((queue) => {
    const sides = SIDES.flatMap((side) => (queue[side] ? [{ side, ...queue[side] }] : []));
    const top = TOPS.find((each) => sides.every(({ peakUse }) => peakUse <= each)) ?? 100;
    const y = (percent: number): string => figure(100 - (Math.min(percent, top) * 100) / top);
    return {
      path: queue.path === 'root' ? 'The whole cluster' : queue.path,
      top,
      end: timeText(endMs),
      description: sides.map(({ side, meanUse, peakUse }) => `${side}: mean ${meanUse}%, peak ${peakUse}%`).join('; '),
      curves: sides.map(({ side, use, lengthMs, maximum = 100 }) => {
        const x = (slice: number): string => figure((slice * lengthMs * 100) / use.length / endMs);
        const steps = use.map((percent, slice) => `V${y(percent)}H${x(slice + 1)}`);
        return {
          side,
          outline: `M0 100${steps.join('')}V100`,
          limitY: maximum < 100 && maximum <= top ? y(maximum) : undefined,
        };
      }),
    };
  });
}

function hasJobs(queue: QueueComparison): boolean {
  return SIDES.some((side) => queue[side]?.jobs);
}
