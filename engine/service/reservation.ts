import type { MasterSession } from '../framework/application-master.ts';
import type { ContainerLaunch } from '../framework/container-program.ts';
import type { Routine } from '../process.ts';
import type { Resource } from '../resource.ts';
import { idle } from './idle.ts';

/** Room that a process outside YARN wants to be kept free for it. */
export interface Reservation {
  readonly containers: number;
  readonly resource: Resource;
  /** Whether it gives a container back when it is warned, or waits for the kill. */
  readonly heedsWarnings: boolean;
}

export interface ReservationEvent {
  readonly kind: 'granted' | 'warned' | 'ended';
  readonly containerId: string;
  /** Of one that has ended. */
  readonly exitStatus?: number;
}

/** The ResourceManager takes back a container that is never started, so each runs a process that does nothing. */
const PLACEHOLDER: ContainerLaunch = {
  command: 'sleep 2147483647',
  env: {},
  services: [],
  run: () => idle(Number.POSITIVE_INFINITY),
};

/** An unmanaged ApplicationMaster's work: it holds so many containers for ever, and asks again for any that it loses. */
export function* holdReservation(
  session: MasterSession,
  { containers, resource, heedsWarnings }: Reservation,
  emit: (event: ReservationEvent) => void,
): Routine<never> {
  let [held, asked] = [0, 0];
  let releases: readonly string[] = [];
  for (;;) {
    const count = containers - held;
    const asks = count === asked ? [] : [{ priority: 1, resource, count, role: 'reservation' }];
    const { allocated, completed, wantedBack } = session.allocate({ asks, releases, progress: 0 });
    for (const container of allocated) {
      emit({ kind: 'granted', containerId: container.id });
      session.startContainer(container, PLACEHOLDER);
    }
    for (const containerId of wantedBack) emit({ kind: 'warned', containerId });
    for (const { containerId, exitStatus } of completed) emit({ kind: 'ended', containerId, exitStatus });
    held += allocated.length - completed.length;
    asked = count - allocated.length;
    releases = heedsWarnings ? wantedBack : [];
    if (containers - held !== asked || releases.length > 0) session.wake();
    yield* session.nextHeartbeat();
  }
}
