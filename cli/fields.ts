import { wrapped } from '../model/wording.ts';
import { paint, printable, type Style } from './terminal.ts';

const MAX_WIDTH = 100;
const LABEL_WIDTH = 'expected  '.length;
const INDENT = '  ';

export function lineWidth(): number {
  return Math.max(60, Math.min(MAX_WIDTH, process.stdout.columns || MAX_WIDTH));
}

/** Text wrapped beside its label. Empty text gives no lines. */
export function field(label: string, text: string, width: number, style: Style = 'dim'): string[] {
  const lines = wrapped(printable(text), width - INDENT.length - LABEL_WIDTH);
  return lines.map((line, index) => INDENT + paint(style, (index === 0 ? label : '').padEnd(LABEL_WIDTH)) + line);
}
