import { clock, DAY_MS, duration, HOUR_MS, MINUTE_MS, SECOND_MS } from '../figures.ts';
import { LAYOUTS, type Label, type Layout, widthOf, withoutOverlaps } from './labels.ts';
import { lengthOf, positionOn, type Stretch, type TimeAxis } from './time-axis.ts';

const ROUND_STEPS_MS = [
  ...[1, 2, 5, 10, 15, 30].map((seconds) => seconds * SECOND_MS),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE_MS),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR_MS),
];
/** The least distance between ticks, in widths of a label. */
const TICK_SPACING = 1.4;

/** Round times under the unfolded stretches, as many as there is room for. */
export function timeTicksOf(axis: TimeAxis): Label[] {
  const unfolded = axis.filter((stretch) => !stretch.isFolded);
  return LAYOUTS.flatMap((layout) =>
    withoutOverlaps(
      unfolded
        .flatMap((stretch) => roundTimesIn(stretch, layout))
        .map((atMs) => ({ layout, text: clock(atMs), x: positionOn(axis, atMs) })),
    ),
  );
}

/** How long each folded stretch lasted. */
export function foldLabelsOf(axis: TimeAxis): Label[] {
  const folds = axis.filter((stretch) => stretch.isFolded);
  return LAYOUTS.flatMap((layout) =>
    withoutOverlaps(folds.map((fold) => ({ layout, text: duration(lengthOf(fold)), x: fold.x + fold.width / 2 }))),
  );
}

function roundTimesIn(stretch: Stretch, layout: Layout): number[] {
  const leastStepMs = (TICK_SPACING * widthOf(clock(stretch.toMs), layout) * lengthOf(stretch)) / stretch.width;
  const stepMs = ROUND_STEPS_MS.find((step) => step >= leastStepMs) ?? Math.ceil(leastStepMs / DAY_MS) * DAY_MS;
  const times: number[] = [];
  for (let atMs = Math.ceil(stretch.fromMs / stepMs) * stepMs; atMs <= stretch.toMs; atMs += stepMs) times.push(atMs);
  // A stretch too short to hold a round time is still named, by its middle.
  return times.length > 0 ? times : [(stretch.fromMs + stretch.toMs) / 2];
}
