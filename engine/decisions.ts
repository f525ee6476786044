import type { Setting } from './conf/setting.ts';
import type { HadoopException } from './errors.ts';
import type { Resource } from './resource.ts';

/** Why the scheduler passes over an application, with the figures that it compared. */
export type Wait = { readonly queue: string; readonly request: Resource; readonly role: string } & (
  | { readonly reason: 'no-nodes' | 'parallel-limit' }
  | { readonly reason: 'am-limit' | 'user-am-limit'; readonly used: Resource; readonly limit: Resource }
  | {
      readonly reason: 'user-limit';
      readonly user: string;
      readonly used: Resource;
      readonly limit: Resource;
      readonly guarantee: Resource;
      readonly cluster: Resource;
      readonly activeUsers: number;
      /** All that the user holds in the queue is ApplicationMasters. */
      readonly masterOnly: boolean;
    }
  | { readonly reason: 'queue-maximum'; readonly used: Resource; readonly limit: Resource }
  | { readonly reason: 'no-room'; readonly largestFree: Resource; readonly largestNode: Resource }
);

export type RefusalReason =
  | 'unknown-queue'
  | 'ambiguous-queue'
  | 'parent-queue'
  | 'stopped-queue'
  | 'too-many-applications'
  | 'no-access'
  | 'invalid-request';

/** What the cluster decided, and from which settings. Explanations are written from these and recompute nothing. */
export type Decision = { readonly settings: readonly Setting[] } & (
  | { readonly kind: 'conf-accepted'; readonly daemon: string; readonly during: 'start' | 'refresh' }
  | {
      readonly kind: 'conf-refused';
      readonly daemon: string;
      readonly during: 'start' | 'refresh';
      readonly error: HadoopException;
    }
  /** A setting that real Hadoop acts on and the engine does not. */
  | { readonly kind: 'not-modelled'; readonly what: string; readonly applicationId?: string }
  | ({ readonly applicationId: string } & ApplicationDecision)
);

type ApplicationDecision =
  | { readonly kind: 'refused'; readonly reason: RefusalReason; readonly queue: string; readonly message: string }
  | { readonly kind: 'rounded'; readonly role: string; readonly requested: Resource; readonly granted: Resource }
  | { readonly kind: 'waiting'; readonly wait: Wait }
  /** It got a container or no longer asks for one, so the last wait is over. */
  | { readonly kind: 'proceeding' }
  | { readonly kind: 'task-too-large'; readonly role: string; readonly requested: Resource; readonly maximum: Resource }
  | { readonly kind: 'container-failed'; readonly containerId: string; readonly role: string; readonly message: string }
  | { readonly kind: 'killed'; readonly user: string };

export type TimedDecision = Decision & { readonly timeMs: number };
