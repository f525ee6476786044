import type { Setting } from '../engine/conf/setting.ts';
import type { Resource } from '../engine/resource.ts';
import type { SourceLocation } from '../model/finding.ts';
import type { Reason } from '../model/why.ts';
import { counted, place } from '../model/wording.ts';

/** The parts of a finding that the cluster can supply. Text in `backticks` is code. */
export interface Explanation {
  readonly found: string;
  readonly why: string;
  /** A pointer, never the answer. */
  readonly next: string;
  readonly where?: SourceLocation;
}

/** One thing that happened to an application. `found` is a clause, so that a caller can lead into it. */
export interface Account extends Omit<Reason, 'settings'> {
  readonly settings: readonly Setting[];
}

/** The place of the first of these settings that a file sets. */
export function whereOf(settings: readonly Setting[]): SourceLocation | undefined {
  return settings.map(({ origin }) => origin).find((origin) => typeof origin === 'object');
}

/** Marks text as code, whatever backticks it holds itself. */
export function code(text: string): string {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return fence.length === 1 ? `\`${text || '""'}\`` : `${fence} ${text} ${fence}`;
}

/** Without the noise of single precision: 0.1 and not 0.10000000149. */
export function figure(value: number): number {
  return Number(value.toPrecision(6));
}

export function mb(resource: Resource): string {
  return `${resource.memoryMb} MB`;
}

export function cores({ vcores }: Resource): string {
  return counted(vcores, 'core');
}

export function sourceOf({ key, origin }: Setting): string {
  if (key.startsWith('spark.') && typeof origin === 'string')
    return origin === 'default' ? "Spark's default" : 'set by the command';
  const words = { default: "Hadoop's default", 'command line': 'set with -D', program: 'set by the job' };
  return typeof origin === 'object' ? place(origin) : words[origin];
}

/** A setting as a reader would look for it: its name, its value and where that comes from. */
export function describeSetting(setting: Setting): string {
  const { key, value } = setting;
  if (value === undefined) return `${code(key)} is not set`;
  return `${code(key)} is ${value.trim() || 'blank'} (${sourceOf(setting)})`;
}
