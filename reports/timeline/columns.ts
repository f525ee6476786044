import { OTHER_SERIES, SERIES_COUNT } from './applications.ts';
import type { Box, Plot } from './plot.ts';
import type { Stay } from './stay.ts';
import { positionOn } from './time-axis.ts';

const COLUMN_COUNT = 60;

/** Draws any number of containers in a fixed number of columns: the mean memory of each series, stacked. */
export function columnsOf(stays: readonly Stay[], plot: Plot): Box[] {
  const boxes: Box[] = [];
  for (const [column, heights] of meanHeightsOf(stays, plot).entries()) {
    let y = 1;
    for (const [series, height] of heights.entries()) {
      y -= height;
      if (height > 0) boxes.push({ series, x: column / COLUMN_COUNT, y, width: 1 / COLUMN_COUNT, height });
    }
  }
  return boxes;
}

/** By column, then by series. */
function meanHeightsOf(stays: readonly Stay[], { axis, heightMb, marks }: Plot): number[][] {
  const columns = Array.from({ length: COLUMN_COUNT }, () => new Array<number>(SERIES_COUNT + 1).fill(0));
  for (const { container, fromMs, toMs } of stays) {
    const series = marks.get(container.applicationId)?.series ?? OTHER_SERIES;
    const left = positionOn(axis, fromMs) * COLUMN_COUNT;
    const right = positionOn(axis, toMs) * COLUMN_COUNT;
    for (let column = Math.floor(left); column < right; column++) {
      const heights = columns[column];
      const covered = Math.min(right, column + 1) - Math.max(left, column);
      if (heights !== undefined) heights[series] = (heights[series] ?? 0) + (covered * container.memoryMb) / heightMb;
    }
  }
  return columns;
}
