import { counted } from '../../model/wording.ts';
import type { AllocateRequest } from '../framework/application-master.ts';
import type { Attempt } from './attempt.ts';

/** Notes what is new in an ApplicationMaster's heartbeat and in the reply to it, before either has been acted on. */
export function noteAllocate(attempt: Attempt, { asks = [], releases = [] }: AllocateRequest): void {
  const { conversation } = attempt.application;
  for (const { priority, count, role, resource } of asks) {
    if (count <= (attempt.askAt(priority)?.count ?? 0)) continue;
    conversation?.say('ask', `wants ${counted(count, `${role} container`)} of ${resource.memoryMb} MB`);
  }
  if (releases.length > 0) conversation?.say('ask', `gives back ${counted(releases.length, 'container')}`);
  const { newlyCompleted, newlyAllocated, newlyWanted } = attempt;
  if (newlyCompleted.length > 0) conversation?.say('grant', `${counted(newlyCompleted.length, 'container')} ended`);
  if (newlyWanted.length > 0) conversation?.say('grant', `wants ${counted(newlyWanted.length, 'container')} back`);
  for (const container of newlyAllocated) conversation?.sayOf('grant', 'grants #', container);
}
