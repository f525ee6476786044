export const PARTIES = ['Client', 'ResourceManager', 'ApplicationMaster', 'NodeManager'] as const;

export type Party = (typeof PARTIES)[number];

/** One message, or several of a kind that were sent together. */
export interface Message {
  readonly timeMs: number;
  readonly from: Party;
  readonly to: Party;
  /** Hadoop's name for the call. A reply has that of the call which it answers. */
  readonly call: string;
  readonly isReply: boolean;
  readonly text: string;
  /** How many messages before this one are left out. */
  readonly omitted?: number;
}

/** What was said about one application. Times are milliseconds since the epoch on the cluster's clock. */
export interface Sequence {
  readonly applicationId: string;
  readonly name: string;
  /** The first ones and the last ones, in order. */
  readonly messages: readonly Message[];
}
