import { OTHER_SERIES } from './applications.ts';
import { LAYOUTS, type Label, widthOf } from './labels.ts';
import type { Box, Plot } from './plot.ts';
import { type Band, stack } from './stacking.ts';
import type { Stay } from './stay.ts';
import { positionOn } from './time-axis.ts';

/** Fractions of the plot. A shorter stay is widened, so that it can be seen; a lower block has no room for text. */
const LEAST_WIDTH = 0.002;
const LEAST_LABELLED_HEIGHT = 0.08;

export interface Block extends Box {
  readonly stay: Stay;
  readonly isMaster: boolean;
  readonly isRunning: boolean;
  /** One of several blocks that make up its container. */
  readonly isPart: boolean;
  readonly middleY: number;
  readonly labels: readonly Label[];
}

/** Draws each container by itself. */
export function blocksOf(stays: readonly Stay[], plot: Plot): Block[] {
  return stack(stays, plot.heightMb).flatMap(({ stay, bands }) =>
    bands.map((band) => ({ ...blockOf(stay, band, plot), isPart: bands.length > 1 })),
  );
}

function blockOf(stay: Stay, band: Band, { axis, heightMb, marks }: Plot): Omit<Block, 'isPart'> {
  const { applicationId, role, endMs } = stay.container;
  const mark = marks.get(applicationId);
  const isMaster = role === 'ApplicationMaster';
  const x = Math.min(positionOn(axis, stay.fromMs), 1 - LEAST_WIDTH);
  const width = Math.max(positionOn(axis, stay.toMs) - x, LEAST_WIDTH);
  const y = 1 - (band.bottomMb + band.sizeMb) / heightMb;
  const height = band.sizeMb / heightMb;
  const box = { series: mark?.series ?? OTHER_SERIES, x, y, width, height };
  return {
    ...box,
    stay,
    isMaster,
    isRunning: endMs === undefined,
    middleY: y + height / 2,
    labels: mark === undefined ? [] : labelsIn(box, mark.number, isMaster ? 'AM' : role),
  };
}

/** For each layout, the fullest wording that fits. */
function labelsIn({ x, width, height }: Box, number: number, role: string): Label[] {
  if (height < LEAST_LABELLED_HEIGHT) return [];
  return LAYOUTS.flatMap((layout) => {
    const text = [`${number} ${role}`, `${number}`].find((wording) => widthOf(wording, layout) <= width);
    return text === undefined ? [] : [{ layout, text, x: x + width / 2 }];
  });
}
