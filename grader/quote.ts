import type { QuotedLocation } from '../model/finding.ts';
import { shortened } from '../model/wording.ts';
import type { Work } from '../steps/work.ts';

const CONTEXT_LINES = 2;
const MAX_LINE_LENGTH = 400;

/** Adds the student's own lines to a finding's or notice's place. */
export function quoted<Item extends { readonly where?: QuotedLocation }>(item: Item, work: Pick<Work, 'file'>): Item {
  const { where } = item;
  if (where?.line === undefined) return item;
  const file = work.file(where.file);
  if (!('text' in file)) return item;
  const firstLine = Math.max(1, where.line - CONTEXT_LINES);
  const lines = file.text
    .split('\n', where.line + CONTEXT_LINES)
    .slice(firstLine - 1)
    .map((text, index) => ({
      line: firstLine + index,
      text: shortened(text, MAX_LINE_LENGTH),
    }));
  const isWorthShowing = ({ line, text }: (typeof lines)[number]): boolean => line === where.line || text.trim() !== '';
  const quote = lines.slice(lines.findIndex(isWorthShowing), lines.findLastIndex(isWorthShowing) + 1);
  return { ...item, where: { ...where, quote } };
}
