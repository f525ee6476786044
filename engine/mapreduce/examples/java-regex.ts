import { NotModelled } from '../../errors.ts';

const TOKEN = /\\.|\[\^?(?:\\.|[^\]\\])+\]|\(\?[:=!]|./gsu;
/** Java's `\s`. JavaScript's has Unicode's spaces too. */
const SPACES = ' \\t-\\r';
const REPEAT = /^[*+{]$/;

/**
 * A Java regular expression as a global JavaScript one, as long as the two mean the same by it. A repeated group that
 * holds a repeat or a choice is refused too, since matching one can take exponential time.
 */
export function javaRegex(pattern: string): RegExp {
  const refusal = new NotModelled(`the regular expression ${pattern}`);
  const ignoresCase = pattern.startsWith('(?i)');
  const tokens = pattern.slice(ignoresCase ? 4 : 0).match(TOKEN) ?? [];
  if (hasAmbiguousRepeat(tokens)) throw refusal;

  const translateEscape = (sequence: string, inClass: boolean): string => {
    const character = sequence.slice(1);
    if (character === 's') return inClass ? SPACES : `[${SPACES}]`;
    if (character === 'S' && !inClass) return `[^${SPACES}]`;
    if (/[dDwWtnrf]/.test(character) || (/[bB]/.test(character) && !inClass)) return sequence;
    if (/[A-Za-z0-9]/.test(character)) throw refusal;
    return `\\u{${character.codePointAt(0)?.toString(16)}}`;
  };
  const source = tokens.map((token) => {
    const inClass = token.startsWith('[');
    // Java reads these as a union and an intersection of classes.
    if (inClass && /\[|&&/.test(token.slice(1).replace(/\\./gs, ''))) throw refusal;
    return token.replace(/\\./gsu, (sequence) => translateEscape(sequence, inClass));
  });
  try {
    return new RegExp(source.join(''), ignoresCase ? 'giu' : 'gu');
  } catch {
    throw refusal;
  }
}

function hasAmbiguousRepeat(tokens: readonly string[]): boolean {
  const opened: number[] = [];
  let lastChoice = -1;
  for (const [index, token] of tokens.entries()) {
    if (token.startsWith('(')) opened.push(index);
    else if (REPEAT.test(token) || token === '|' || token === '?') lastChoice = index;
    else if (token === ')' && lastChoice > (opened.pop() ?? index) && REPEAT.test(tokens[index + 1] ?? '')) return true;
  }
  return false;
}
