import type { Change, CheckHeading } from '../../../model/class.ts';
import type { Outcome } from '../../../model/result.ts';
import type { Rubric } from '../../lab/rubric.ts';
import type { Basis } from '../marks/ledger.ts';
import type { Fingerprints } from './fingerprints.ts';
import type { ResultsFolder } from './results-folder.ts';

export interface RecordedStudent extends Basis {
  readonly id: string;
  readonly name: string;
  readonly aliases: readonly string[];
  readonly slug: string;
  readonly penalty: number | null;
  /** Before any mark, in the order of the lab's checks. */
  readonly outcomes: readonly Outcome[];
  /** The subjects that a person has marked or has to. */
  readonly questions: readonly string[];
  /** Why, for those that are no check. */
  readonly doubts: readonly { readonly subject: string; readonly message: string }[];
}

/** The last run that finished. It is written last, so a killed run leaves the one before it to compare with. */
export interface ClassRecord {
  readonly lab: string;
  readonly labTitle: string;
  readonly command: string;
  readonly fingerprints: Fingerprints;
  readonly checks: readonly CheckHeading[];
  readonly rubric: Rubric;
  readonly students: readonly RecordedStudent[];
  readonly changes: readonly Change[];
  /** The filled copy, relative to the results folder. */
  readonly gradebook?: string;
}

export function readRecord(folder: ResultsFolder): ClassRecord | undefined {
  return folder.readState('class');
}

export function writeRecord(folder: ResultsFolder, record: ClassRecord): void {
  folder.writeState('class', record);
}
