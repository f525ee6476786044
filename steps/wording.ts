import { distance } from 'fastest-levenshtein';

const MAX_CODE_LENGTH = 160;
const MAX_LISTED = 8;

/** A student's text as code in a finding: one short line that cannot end its own backticks. */
export function code(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ').replaceAll('`', "'");
  return `\`${line.length > MAX_CODE_LENGTH ? `${line.slice(0, MAX_CODE_LENGTH)}…` : line || '""'}\``;
}

/** `a`, `b` and `c`. */
export function codeList(texts: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const items = texts.slice(0, MAX_LISTED).map(code);
  if (texts.length > MAX_LISTED) items.push(`${texts.length - MAX_LISTED} more`);
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}` : items.join('');
}

/** The cluster's explanations are clauses, and a finding speaks in sentences. */
export function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/(?<!\.)$/, '.');
}

/** Whether `typed` is not `meant`, but close enough to be a slip for it. */
export function isSlipFor(typed: string, meant: string): boolean {
  const allowed = Math.min(3, Math.ceil(meant.length / 4));
  if (typed === meant || Math.abs(typed.length - meant.length) > allowed) return false;
  return distance(typed.toLowerCase(), meant.toLowerCase()) <= allowed;
}

/** A pattern that matches just this text. */
export function literal(text: string): string {
  return text.replace(/[^\w ]/g, '\\$&');
}
