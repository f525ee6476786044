import type { WriteUp } from './class.ts';
import type { Finding } from './finding.ts';

/** What `marks.csv` may mark besides a check. No check's id holds a space. */
export const FINAL_SCORE = 'final score';
export const DAYS_LATE = 'days late';

/** One thing for a person to decide about one student. */
export interface Question {
  readonly student: string;
  /** A check's id, `FINAL_SCORE` or `DAYS_LATE`. */
  readonly subject: string;
}

/** As it stands in `marks.csv`. */
export interface MarkText {
  readonly mark: string;
  readonly comment: string;
}

/** One screen of `yarnlab mark`. */
export interface MarkingView extends Question, MarkText {
  readonly labTitle: string;
  readonly name: string;
  readonly slug: string;
  readonly title: string;
  /** Absent for a number of days. */
  readonly maxPoints?: number;
  readonly rubric: readonly { readonly points: number; readonly for: string }[];
  readonly writeUps: readonly WriteUp[];
  readonly finding?: Finding;
  /** What the marker should know first. */
  readonly warnings: readonly string[];
  /** From 1. */
  readonly number: number;
  readonly progress: MarkingProgress;
}

interface MarkingProgress {
  readonly total: number;
  readonly done: number;
}

/** The list of everything to mark. */
export interface MarkingList {
  readonly labTitle: string;
  readonly progress: MarkingProgress;
  /** Brings the reports and the gradebook up to date. */
  readonly command: string;
  readonly rows: readonly {
    readonly number: number;
    readonly name: string;
    readonly title: string;
    readonly mark: string;
    readonly isDone: boolean;
  }[];
}
