/** One container's stay on a node. Times are milliseconds since the epoch on the cluster's clock. */
export interface ContainerSpan {
  readonly containerId: string;
  readonly applicationId: string;
  readonly node: string;
  /** `ApplicationMaster`, or the framework's word for the work, such as `map` or `reduce`. */
  readonly role: string;
  readonly memoryMb: number;
  readonly startMs: number;
  /** Absent while the container still runs. */
  readonly endMs?: number;
  /** The scheduler ended it, to give its room to another. */
  readonly isPreempted?: boolean;
}

export interface TimelineApplication {
  readonly id: string;
  readonly name: string;
  readonly queue: string;
  readonly state: string;
  readonly finalStatus: string;
  readonly submittedMs: number;
}

/** What ran where and when. */
export interface Timeline {
  readonly startMs: number;
  readonly endMs: number;
  readonly nodes: readonly { readonly name: string; readonly memoryMb: number }[];
  readonly applications: readonly TimelineApplication[];
  readonly containers: readonly ContainerSpan[];
}
