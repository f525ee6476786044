import { NotModelled } from '../../../engine/errors.ts';
import { type EndedContainer, type TimelineService, usesTimeline } from '../../../engine/history/timeline-service.ts';
import type { Application } from '../../../engine/resourcemanager/application.ts';
import type { Attempt } from '../../../engine/resourcemanager/attempt.ts';
import type { RmContainer } from '../../../engine/resourcemanager/rm-container.ts';
import type { Client } from '../yarn/client.ts';

/** A container that runs has only the first field. */
export type StoredContainer = { readonly container: RmContainer } & Partial<EndedContainer>;

/** Newest first. */
export function storedContainers(attempt: Attempt): StoredContainer[] {
  const ended = attempt.application.publication?.endedContainers;
  if (!ended) return [];
  const all: StoredContainer[] = [
    ...ended.filter(({ container }) => container.attempt === attempt),
    ...[...attempt.containers.values()].map((container) => ({ container })),
  ];
  return all.sort(
    (a, b) => b.container.createdMs - a.container.createdMs || (a.container.id < b.container.id ? 1 : -1),
  );
}

export function storedLogUrl({ server }: TimelineService, { id, nodeId, attempt }: RmContainer): string {
  return `http://${server?.webAddress}/applicationhistory/logs/${nodeId}/${id}/${id}/${attempt.application.user}`;
}

/** What a command finds when it turns from the ResourceManager to the timeline server, if its conf says to. */
export function askTimeline({ conf, context }: Client, applicationId: string): Application | undefined {
  if (!usesTimeline(conf)) return undefined;
  const { timeline } = context.engine;
  if (!timeline.server) throw new NotModelled('a command that waits for a timeline server which is not running');
  if (conf.boolean('yarn.acl.enable')) throw new NotModelled("who may see the timeline server's history");
  return timeline.application(applicationId);
}
