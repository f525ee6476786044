import type { Mark } from './applications.ts';
import type { TimeAxis } from './time-axis.ts';

/** What one node's containers are drawn on. */
export interface Plot {
  readonly axis: TimeAxis;
  readonly heightMb: number;
  /** By application id. */
  readonly marks: ReadonlyMap<string, Mark>;
}

/** A filled rectangle. Positions are fractions of the plot, from its top left corner. */
export interface Box {
  readonly series: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}
