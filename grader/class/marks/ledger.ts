import type { Concern } from '../../../model/class.ts';
import { DAYS_LATE, type Question } from '../../../model/class-marking.ts';
import { code } from '../../../steps/wording.ts';
import type { ResultsFolder } from '../resume/results-folder.ts';
import type { Mark } from './marks.ts';

/** What a person had before them when they gave a mark. */
export interface Basis {
  readonly digest: string;
  readonly automaticScore: number | null;
}

interface Entry extends Basis {
  readonly value: number;
  readonly comment: string;
}

/**
 * Remembers the basis of each mark. It is kept apart from `marks.csv`, so that a row typed by hand has one too,
 * and it is a second copy of each mark, for when a spreadsheet saves an old version over a new one.
 */
export class Ledger {
  private readonly entries: Map<string, Entry>;

  constructor(private readonly folder: ResultsFolder) {
    this.entries = new Map(folder.readState<[string, Entry][]>('ledger'));
  }

  /** Takes note of a mark, unless it is the one that is known already. */
  notice(question: Question, { value, comment }: Pick<Mark, 'value' | 'comment'>, basis: Basis): void {
    const known = this.entries.get(keyOf(question));
    if (value === undefined || (known?.value === value && known.comment === comment)) return;
    this.entries.set(keyOf(question), { value, comment, digest: basis.digest, automaticScore: basis.automaticScore });
  }

  forget(question: Question): void {
    this.entries.delete(keyOf(question));
  }

  /** Whether the mark was given for other work or another score, or has vanished. */
  concernOf(question: Question, mark: Pick<Mark, 'mark' | 'value'> | undefined, now: Basis): Concern | undefined {
    const entry = this.entries.get(keyOf(question));
    if (entry === undefined) return undefined;
    const lead = `The mark ${entry.value} for ${code(question.subject)}`;
    if (!mark?.mark) {
      const comment = entry.comment && ` Its comment was: ${entry.comment}`;
      return { kind: 'lost-mark', message: `${lead} is no longer in \`marks.csv\`.${comment}` };
    }
    if (mark.value !== entry.value) return undefined;
    if (entry.digest !== now.digest)
      return { kind: 'moved-mark', message: `${lead} was given for an earlier submission.` };
    if (entry.automaticScore === now.automaticScore || question.subject === DAYS_LATE) return undefined;
    const [then, today] = [entry, now].map(({ automaticScore }) => automaticScore ?? 'unknown');
    return {
      kind: 'moved-mark',
      message: `${lead} was given when the automatic score was ${then}. It is now ${today}.`,
    };
  }

  save(): void {
    this.folder.writeState('ledger', [...this.entries]);
  }
}

function keyOf({ student, subject }: Question): string {
  return JSON.stringify([student, subject]);
}
