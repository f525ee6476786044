import type { ApplicationInfo } from './port.ts';

/** What `/ws/v1/cluster/apps` answers. With no applications, `apps` is null in some versions and empty in others. */
export interface ApplicationList<Application> {
  readonly apps?: { readonly app?: readonly Application[] } | null;
}

/** Oldest first, as the `Cluster` port lists them. REST gives them in no order. */
export function applicationInfos(applications: Iterable<ApplicationInfo>): ApplicationInfo[] {
  return [...applications]
    .map((each) => ({
      id: each.id,
      user: each.user,
      name: each.name,
      queue: each.queue,
      state: each.state,
      finalStatus: each.finalStatus,
      diagnostics: each.diagnostics ?? '',
      applicationType: each.applicationType,
      startedTime: each.startedTime,
      // Hadoop gives -1 for an unmanaged ApplicationMaster, which runs from the start.
      launchTime: each.launchTime < 0 ? each.startedTime : each.launchTime,
      finishedTime: each.finishedTime,
    }))
    .sort((a, b) => a.startedTime - b.startedTime || Number(a.id > b.id) - Number(a.id < b.id));
}

/** A service or a reservation that is running. It holds its containers until someone ends it. */
export function isLongLived({ state, applicationType }: Partial<ApplicationInfo>): boolean {
  return state === 'RUNNING' && (applicationType === 'yarn-service' || applicationType === 'RESERVATION');
}
