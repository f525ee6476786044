import { shortened } from '../model/wording.ts';

interface Span {
  readonly text: string;
  readonly isCode: boolean;
}

const LONGEST_PROSE = 3000;

/** Control characters but tab and line feed, and those that would reorder the text around them. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** As in Markdown, a run of backticks is closed by a run of the same length, so code can hold backticks. */
const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/gs;

/** Someone's text, cut to a length that a page can hold, with a mark in place of each unprintable character. */
export function legible(text: string, maxLength: number): string {
  return shortened(text, maxLength).replace(/\r$/gm, '').replace(UNPRINTABLE, '\ufffd');
}

/** Splits prose at its `backticks`. One without a partner stays as it is. */
export function codeSpans(prose: string): Span[] {
  const text = legible(prose, LONGEST_PROSE);
  const spans: Span[] = [];
  let position = 0;
  for (const match of text.matchAll(CODE_SPAN)) {
    const [whole, , code = ''] = match;
    spans.push({ text: text.slice(position, match.index), isCode: false });
    spans.push({ text: code.replace(/^ (.+) $/s, '$1'), isCode: true });
    position = match.index + whole.length;
  }
  spans.push({ text: text.slice(position), isCode: false });
  return spans.filter((span) => span.text !== '');
}
