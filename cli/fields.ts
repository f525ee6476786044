import { paint, printable, type Style } from './terminal.ts';

const MAX_WIDTH = 100;
const LABEL_WIDTH = 'expected  '.length;
const INDENT = '  ';

export function lineWidth(): number {
  return Math.max(60, Math.min(MAX_WIDTH, process.stdout.columns || MAX_WIDTH));
}

/** Text wrapped beside its label. Empty text gives no lines. */
export function field(label: string, text: string, width: number, style: Style = 'dim'): string[] {
  const room = width - INDENT.length - LABEL_WIDTH;
  // Whole words up to the room that there is, or one word that is longer.
  const lines = printable(text).match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, 'g')) ?? [];
  return lines.map(
    (line, index) => INDENT + paint(style, (index === 0 ? label : '').padEnd(LABEL_WIDTH)) + line.trimEnd(),
  );
}
