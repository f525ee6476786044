import type { Setting } from '../engine/conf/setting.ts';
import type { Resource } from '../engine/resource.ts';
import type { SourceLocation } from '../model/finding.ts';

/** The parts of a finding that the cluster can supply. Text in `backticks` is code. */
export interface Explanation {
  readonly found: string;
  readonly why: string;
  /** A pointer, never the answer. */
  readonly next: string;
  readonly where?: SourceLocation;
}

/** The place of the first of these settings that a file sets. */
export function whereOf(settings: readonly Setting[]): SourceLocation | undefined {
  return settings.map(({ origin }) => origin).find((origin) => typeof origin === 'object');
}

/** Marks text as code, whatever backticks it holds itself. */
export function code(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return fence.length === 1 ? `\`${text}\`` : `${fence} ${text} ${fence}`;
}

export function mb(resource: Resource): string {
  return `${resource.memoryMb} MB`;
}

/** A setting as a reader would look for it: its name, its value and where that comes from. */
export function describeSetting({ key, value, origin }: Setting): string {
  if (value === undefined) return `${code(key)} is not set`;
  const source = { default: "Hadoop's default", 'command line': 'set with -D', program: 'set by the job' };
  const place = typeof origin === 'object' ? `${origin.file}:${origin.line}` : source[origin];
  return `${code(key)} is ${value.trim()} (${place})`;
}
