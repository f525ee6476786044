import { illegalArgument } from '../../../engine/errors.ts';
import type { FileStatus } from '../../../engine/hdfs/file-system.ts';
import { STICKY_BIT } from '../../../engine/hdfs/permissions.ts';

/** The bits that belong to each class of user. The sticky bit goes with "others". */
const CLASS_BITS = { u: 0o700, g: 0o070, o: STICKY_BIT | 0o007 };
const LETTER_BITS: Record<string, number> = { r: 0o444, w: 0o222, x: 0o111, t: STICKY_BIT };

/** Reads `755` or `u+x,go-w`, and returns what it makes of a file's mode. */
export function parseModeChange(text: string): (status: FileStatus) => number {
  const octal = /^\+?([01]?[0-7]{3})$/.exec(text.trim())?.[1];
  if (octal !== undefined) return () => Number.parseInt(octal, 8);

  // Unlike in the shell, clauses do not add up: for each class of user only the last one counts.
  const clauses = new Map<number, { readonly operator: string; readonly letters: string }>();
  for (const clause of text.split(',').filter((part, index) => index === 0 || part.trim() !== '')) {
    const [, who = '', operator, letters = ''] = /^([ugoa]*)[+=-]*([+=-])([rwxXt]+)$/.exec(clause.trim()) ?? [];
    if (operator === undefined) throw illegalArgument(`chmod : mode '${text}' does not match the expected pattern.`);
    for (const [name, bits] of Object.entries(CLASS_BITS)) {
      if (who.includes(name) || !/[ugo]/.test(who)) clauses.set(bits, { operator, letters });
    }
  }
  return (status) => {
    const conditionalExecute = status.isDirectory || status.mode & 0o111 ? 0o111 : 0;
    let { mode } = status;
    for (const [classBits, { operator, letters }] of clauses) {
      const named = [...letters].reduce((bits, letter) => bits | (LETTER_BITS[letter] ?? conditionalExecute), 0);
      if (operator === '=') mode &= ~classBits;
      mode = operator === '-' ? mode & ~(named & classBits) : mode | (named & classBits);
    }
    return mode;
  };
}
