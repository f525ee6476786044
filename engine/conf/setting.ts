import type { SourceLocation } from '../../model/finding.ts';

/** A configuration value and where it came from. */
export interface Setting {
  /** The current name, even if the file used an old one. */
  readonly key: string;
  /** With variables expanded. Undefined if nothing sets the key and Hadoop's files list no default. */
  readonly value: string | undefined;
  readonly origin: SourceLocation | 'default' | 'command line' | 'program';
}
