import { illegalArgument } from '../../errors.ts';
import type { QueueSettings } from './queue-settings.ts';
import type { QueueSpec } from './queue-spec.ts';

/** DRAINING: stopped, with applications still to finish. */
export type QueueState = 'RUNNING' | 'DRAINING' | 'STOPPED';

export interface ConfiguredState {
  /** Undefined if the key is not set. A refresh then leaves the queue's state alone. */
  readonly written: 'RUNNING' | 'STOPPED' | undefined;
  /** The state of a queue that is new. */
  readonly initial: 'RUNNING' | 'STOPPED';
}

export function readState(settings: QueueSettings, parent: QueueSpec | undefined): ConfiguredState {
  const setting = settings.own('state');
  const written = setting.value?.toUpperCase();
  if (written === undefined) return { written, initial: parent?.state.initial ?? 'RUNNING' };
  if (written === 'DRAINING') {
    throw illegalArgument('Invalid queue state configuration. We can only use RUNNING or STOPPED.', [setting]);
  }
  if (written !== 'RUNNING' && written !== 'STOPPED') {
    throw illegalArgument(`No enum constant org.apache.hadoop.yarn.api.records.QueueState.${written}`, [setting]);
  }
  if (written === 'RUNNING' && parent?.state.initial === 'STOPPED') {
    const message = `The parent queue:${parent.path} cannot be STOPPED as the child queue:${settings.path} is in RUNNING state.`;
    throw illegalArgument(message, [setting, parent.settings.own('state')]);
  }
  return { written, initial: written };
}
