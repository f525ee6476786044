/** Scripts and courses depend on these. `run` passes on its script's status instead. */
export const EXIT = {
  ok: 0,
  /** A check failed, or `verify` found a fault. */
  failed: 1,
  /** Wrong usage or unreadable input. */
  usage: 2,
  /** The grader or the lab is at fault. */
  fault: 3,
} as const;
