import type { ContainerContext } from '../framework/container-program.ts';
import { logTime } from '../log-time.ts';

export type Log = (message: string) => void;

interface LogSource {
  /** The logger's class, below `org.apache.hadoop`. */
  readonly logger: string;
  readonly level?: 'INFO' | 'WARN' | 'ERROR' | 'FATAL';
  readonly thread?: string;
  readonly file?: string;
}

/** Writes one class's log4j lines to a container's log. */
export function syslog(context: ContainerContext, source: LogSource): Log {
  const { logger, level = 'INFO', thread = 'main', file = 'syslog' } = source;
  const prefix = ` ${level} [${thread}] org.apache.hadoop.${logger}: `;
  return (message) => context.log(file, `${logTime(context.clock.nowMs)}${prefix}${message}\n`);
}
