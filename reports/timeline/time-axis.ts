import { MINUTE_MS, SECOND_MS } from '../figures.ts';

const MOST_FOLDS = 24;
const SHORTEST_FOLD_MS = MINUTE_MS;
/** Fractions of the axis. */
const FOLD_WIDTH = 0.07;
const ALL_FOLDS_WIDTH = 0.3;

interface Period {
  readonly fromMs: number;
  readonly toMs: number;
}

/** A part of the axis. Positions are fractions of the whole axis. */
export interface Stretch extends Period {
  readonly x: number;
  readonly width: number;
  /** A folded stretch is drawn much shorter than it was. All the others share one scale. */
  readonly isFolded: boolean;
}

/** Stretches from 0 to the end, left to right. */
export type TimeAxis = readonly Stretch[];

/**
 * An axis on which seconds of work stay visible beside hours in which nothing starts or ends.
 * `eventsMs` are the moments at which something does.
 */
export function timeAxisOf(eventsMs: readonly number[], lengthMs: number): TimeAxis {
  const moments = [...new Set([0, ...eventsMs, Math.max(lengthMs, SECOND_MS)])].sort((left, right) => left - right);
  const endMs = moments.at(-1) ?? 0;
  const folds = foldsAmong(moments, endMs);
  const foldWidth = Math.min(FOLD_WIDTH, ALL_FOLDS_WIDTH / folds.length);
  const unfoldedMs = folds.reduce((restMs, fold) => restMs - lengthOf(fold), endMs);
  const widthPerMs = (1 - foldWidth * folds.length) / unfoldedMs;

  const axis: Stretch[] = [];
  function extendTo(toMs: number, isFolded: boolean): void {
    const { toMs: fromMs, x, width } = axis.at(-1) ?? { toMs: 0, x: 0, width: 0 };
    if (toMs === fromMs) return;
    axis.push({ fromMs, toMs, x: x + width, width: isFolded ? foldWidth : (toMs - fromMs) * widthPerMs, isFolded });
  }
  for (const fold of folds) {
    extendTo(fold.fromMs, false);
    extendTo(fold.toMs, true);
  }
  extendTo(endMs, false);
  return axis;
}

/** Where a moment falls, from 0 to 1. */
export function positionOn(axis: TimeAxis, atMs: number): number {
  const stretch = axis.find(({ toMs }) => atMs <= toMs);
  return stretch === undefined ? 1 : stretch.x + (stretch.width * (atMs - stretch.fromMs)) / lengthOf(stretch);
}

export function lengthOf({ fromMs, toMs }: Period): number {
  return toMs - fromMs;
}

/** The longest quiet periods, down to the last one that is longer than half of all that would stay unfolded. */
function foldsAmong(moments: readonly number[], endMs: number): Period[] {
  const candidates = moments
    .map((toMs, index) => ({ fromMs: moments[index - 1] ?? 0, toMs }))
    .filter((period) => lengthOf(period) >= SHORTEST_FOLD_MS)
    .sort((left, right) => lengthOf(right) - lengthOf(left))
    .slice(0, MOST_FOLDS);
  let restMs = endMs;
  let folded = 0;
  for (const [index, period] of candidates.entries()) {
    restMs -= lengthOf(period);
    if (restMs > 0 && lengthOf(period) > restMs / 2) folded = index + 1;
  }
  return candidates.slice(0, folded).sort((left, right) => left.fromMs - right.fromMs);
}
