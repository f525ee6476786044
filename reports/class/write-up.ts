import MarkdownIt from 'markdown-it';
import type { WriteUp } from '../../model/class.ts';
import { legible } from '../text.ts';

// Raw HTML is escaped by default. A link or picture stays the text that was typed, so nothing leads off the page.
const markdown = new MarkdownIt().disable(['image', 'link', 'autolink', 'reference']);

interface PresentedWriteUp {
  readonly file: string;
  /** Made by markdown-it, and safe to place as it is. */
  readonly html: string;
}

/** What the starter held is dimmed, so that the student's own words stand out. */
export function presentWriteUp({ file, text, starterText }: WriteUp, maxLength: number): PresentedWriteUp {
  const shown = legible(text, maxLength);
  if (!/\.md$/i.test(file)) return { file, html: `<pre>${markdown.utils.escapeHtml(shown)}</pre>` };
  const handedOut = new Set(markdown.parse(starterText, {}).map(({ content }) => unwrapped(content)));
  const tokens = markdown.parse(shown, {});
  for (const [index, token] of tokens.entries()) {
    // The page has an outline of its own, which a student's headings must not join.
    if (token.type.startsWith('heading_')) token.tag = 'p';
    if (token.type === 'heading_open') token.attrJoin('class', 'heading');
    if (token.type === 'inline' && handedOut.has(unwrapped(token.content)))
      tokens[index - 1]?.attrJoin('class', 'muted');
    // A table's alignment is an inline style, which the page's security policy refuses.
    token.attrs = token.attrs?.filter(([name]) => name !== 'style') ?? null;
  }
  return { file, html: markdown.renderer.render(tokens, markdown.options, {}) };
}

function unwrapped(text: string): string {
  return text.replace(/\s+/g, ' ');
}
