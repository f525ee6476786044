import type { Stay } from './stay.ts';

/** A band of a node's memory. YARN has no addresses, so the bands are only a way to draw. */
export interface Band {
  readonly bottomMb: number;
  readonly sizeMb: number;
}

interface Placement {
  readonly stay: Stay;
  /** One band, unless the free memory lay in several when the container arrived. */
  readonly bands: readonly Band[];
}

/**
 * Gives each container the lowest room that it fits in, which it keeps until it ends.
 * `stays` are in order of arrival, and never hold more than `heightMb` together.
 */
export function stack(stays: readonly Stay[], heightMb: number): Placement[] {
  const placements: Placement[] = [];
  let running: Placement[] = [];
  for (const stay of stays) {
    running = running.filter((placement) => placement.stay.toMs > stay.fromMs);
    const taken = running.flatMap((placement) => placement.bands);
    const placement = { stay, bands: take(freeBands(taken, heightMb), stay.container.memoryMb) };
    running.push(placement);
    placements.push(placement);
  }
  return placements;
}

function freeBands(taken: readonly Band[], heightMb: number): Band[] {
  const ceiling = { bottomMb: heightMb, sizeMb: 0 };
  const free: Band[] = [];
  let floorMb = 0;
  for (const band of [...taken, ceiling].sort((left, right) => left.bottomMb - right.bottomMb)) {
    if (band.bottomMb > floorMb) free.push({ bottomMb: floorMb, sizeMb: band.bottomMb - floorMb });
    floorMb = band.bottomMb + band.sizeMb;
  }
  return free;
}

function take(free: readonly Band[], wantedMb: number): Band[] {
  const whole = free.find((band) => band.sizeMb >= wantedMb);
  const bands: Band[] = [];
  let restMb = wantedMb;
  for (const band of whole === undefined ? free : [whole]) {
    if (restMb <= 0) break;
    bands.push({ bottomMb: band.bottomMb, sizeMb: Math.min(band.sizeMb, restMb) });
    restMb -= band.sizeMb;
  }
  return bands;
}
