// When reducers start, and when they must make room. A reducer holds its container until the last map has ended, so
// one that starts too early can keep that map out for ever. Only memory counts here.

interface TaskLoad {
  readonly memoryMb: number;
  /** Asked for and not yet placed. */
  readonly scheduled: number;
  /** Holding a container. */
  readonly assigned: number;
}

export interface Load {
  readonly maps: TaskLoad;
  readonly reduces: TaskLoad;
  readonly headroomMb: number;
}

/** All that the job holds or could get. */
function limitMb({ maps, reduces, headroomMb }: Load): number {
  return headroomMb + maps.assigned * maps.memoryMb + reduces.assigned * reduces.memoryMb;
}

/**
 * How many more reducers to ask for, or if negative, how many fewer. Reducers get the share of the job's memory that
 * matches the share of finished maps, up to `rampUpLimit`, and whatever the maps cannot use.
 */
export function decideRampUp(load: Load, finishedMapShare: number, rampUpLimit: number): number {
  const { maps, reduces } = load;
  if (maps.scheduled === 0) return Number.POSITIVE_INFINITY;
  const totalMb = limitMb(load);
  const reduceShareMb = Math.trunc(totalMb * Math.min(Math.fround(finishedMapShare), rampUpLimit));
  const mapDemandMb = (maps.scheduled + maps.assigned) * maps.memoryMb;
  const allowedMb = Math.max(reduceShareMb, totalMb - mapDemandMb);
  return Math.trunc((allowedMb - (reduces.scheduled + reduces.assigned) * reduces.memoryMb) / reduces.memoryMb);
}

/** The headroom that is left after the reducers already asked for would not hold one map. */
export function mapsLackRoom({ maps, reduces, headroomMb }: Load): boolean {
  return headroomMb - reduces.scheduled * reduces.memoryMb < maps.memoryMb;
}

/** Enough for one map or for `preemptionLimit` of the job's memory, and never more than all waiting maps need. */
export function reducersToPreempt(load: Load, preemptionLimit: number): number {
  const { maps, reduces } = load;
  const wantedMb = Math.max(maps.memoryMb, Math.trunc(limitMb(load) * preemptionLimit));
  return Math.ceil(Math.min(wantedMb, maps.scheduled * maps.memoryMb) / reduces.memoryMb);
}
