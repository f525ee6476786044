import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { renderTemplate } from './templates.ts';

/** In cascade order. */
const STYLE_SHEETS = ['theme', 'base', 'tables', 'score', 'checks', 'queues', 'timeline', 'print'];

interface Styles {
  readonly css: string;
  readonly sha256: string;
}

let styles: Styles | undefined;

/** A whole HTML document: the named template inside the layout, with its styles embedded. */
export function renderPage(template: string, title: string, context: object): string {
  styles ??= loadStyles();
  return renderTemplate('layout', { title, styles, body: renderTemplate(template, context) });
}

function loadStyles(): Styles {
  const sheets = STYLE_SHEETS.map((name) => readFileSync(new URL(`styles/${name}.css`, import.meta.url), 'utf8'));
  // The page's security policy admits these styles by their hash. On one line, they survive a change of line endings.
  const css = sheets
    .join('')
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ');
  return { css, sha256: createHash('sha256').update(css).digest('base64') };
}
