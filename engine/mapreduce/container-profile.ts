import type { Setting } from '../conf/setting.ts';
import type { Resource } from '../resource.ts';
import type { Trace } from '../trace.ts';
import type { Jvm } from './jvm/jvm.ts';

/** What a job's settings make of one kind of container: its ApplicationMaster's, its maps' or its reducers'. */
export interface ContainerProfile {
  readonly role: string;
  readonly resource: Resource;
  /** Those that decide `resource`. */
  readonly resourceSettings: { readonly memory: readonly Setting[]; readonly vcores: Setting };
  readonly heapSettings: readonly Setting[];
  /** Which of the two was not set, and follows from the other. */
  readonly derived?: { readonly what: 'heap' | 'memory'; readonly ratio: number };
  readonly jvm: Jvm;
}

export function recordProfile(trace: Trace, applicationId: string, profile: ContainerProfile): void {
  const { role, resource: requested, resourceSettings, heapSettings, derived, jvm } = profile;
  const { memory: settings, vcores: coresSetting } = resourceSettings;
  const heap = { heapMb: jvm.heapMb, heapSettings, derived };
  trace.record({ kind: 'sized', applicationId, role, requested, coresSetting, ...heap, settings });
}
