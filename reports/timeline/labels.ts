/**
 * A page without scripts cannot measure its text. So a chart's labels are fitted twice, to the least width that the
 * chart has in each layout, and timeline.css shows one set.
 */
const CHART_WIDTHS_PX = { narrow: 250, wide: 600 };
/** The widest digit of common fonts at the labels' size, and the room around a label. */
const CHARACTER_PX = 7;
const MARGIN_PX = 6;

export type Layout = keyof typeof CHART_WIDTHS_PX;

export const LAYOUTS: readonly Layout[] = ['narrow', 'wide'];

export interface Label {
  readonly layout: Layout;
  readonly text: string;
  /** Its centre, as a fraction of the chart's width. */
  readonly x: number;
}

/** The fraction of the chart's width that a label takes. */
export function widthOf(text: string, layout: Layout): number {
  return (text.length * CHARACTER_PX + MARGIN_PX) / CHART_WIDTHS_PX[layout];
}

/** Drops each label that would touch one before it. All are for one layout. */
export function withoutOverlaps(labels: readonly Label[]): Label[] {
  const kept: Label[] = [];
  for (const label of labels) {
    if (!kept.some((other) => overlap(label, other))) kept.push(label);
  }
  return kept;
}

function overlap(left: Label, right: Label): boolean {
  return Math.abs(left.x - right.x) < (widthOf(left.text, left.layout) + widthOf(right.text, right.layout)) / 2;
}
