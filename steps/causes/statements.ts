import type { CommandEntry, JournalEntry, RequestEntry } from '../../cluster/journal.ts';
import { SCRIPT, type Work } from '../work.ts';

// What a script says earns nothing. It is read only to point at the line that was meant to do something and did not.

export interface Statement {
  readonly line: number;
  readonly lastLine: number;
  /** Without comments, and with each variable followed by what the script assigned to it. */
  readonly text: string;
  /** The lines of the assignments that it draws on. */
  readonly inputLines: readonly number[];
  /** An `echo` or the like that runs nothing and writes no file. */
  readonly onlyPrints: boolean;
}

/** How to recognise the statement that tries something: it has all of these in it. */
export interface Attempt {
  readonly mentions: readonly RegExp[];
  readonly unless?: RegExp;
  /** Forms of it that we do not model and that would fail on a real machine too, each with the reason. */
  readonly deadEnds?: readonly (readonly [form: RegExp, why: string])[];
}

export const MAX_TRIES_EXAMINED = 20;
const MAX_VALUE_LENGTH = 300;
const MAX_INPUT_LINES = 20;

/** An escape, a comment, a quoted string (which may never close), a here-document's start, a line end, or plain text. */
const TOKEN =
  /\\[\s\S]|(?<!\S)#.*|'[^']*'?|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|(?<!<)<<-? *['"\\]?\w+['"]?|\n|[^\\#'"<\n]+|./y;

export function attempts(attempt: Attempt, text: string): boolean {
  return attempt.mentions.every((pattern) => pattern.test(text)) && !attempt.unless?.test(text);
}

export function scriptOf(work: Work): Statement[] {
  const file = work.file(SCRIPT);
  return 'text' in file ? statementsOf(file.text) : [];
}

/** The journal's entries for one statement of the script. */
export function entriesOf(work: Work, { line, lastLine }: Statement): JournalEntry[] {
  return work.journal.filter(
    ({ where }) => where.file === SCRIPT && line <= (where.line ?? 0) && (where.line ?? 0) <= lastLine,
  );
}

/** What the cluster was asked, in the words of a script. */
export function wordsOf(entry: CommandEntry | RequestEntry): string {
  return entry.kind === 'command' ? entry.argv.join(' ') : `curl ${entry.url}`;
}

/** The `set -e` that is in force at a statement. */
export function errexitBefore(script: readonly Statement[], statement: Statement): Statement | undefined {
  const latest = script.findLast(({ line, text }) => line < statement.line && /^set +[-+](\w*e|o +errexit)/.test(text));
  return latest && /^set +-/.test(latest.text) ? latest : undefined;
}

/** Splits a script into lines, keeping a continued line, a long string or a here-document with its start. */
function statementsOf(script: string): Statement[] {
  const variables = new Map<string, { value: string; lines: readonly number[] }>();
  return [...logicalLines(script)].map(({ line, lastLine, source, unquoted }) => {
    const inputs = new Set<number>();
    const text = source.replace(/\$\{?(\w+)\}?/g, (reference, name: string) => {
      const { value = '', lines = [] } = variables.get(name) ?? {};
      for (const each of lines) inputs.add(each);
      return value === '' ? reference : `${reference} ${value}`;
    });
    const inputLines = [...inputs].slice(0, MAX_INPUT_LINES);
    const [assignment, name] = /^(?:export +|local +|readonly +)?(\w+)=/.exec(text) ?? [];
    if (assignment !== undefined && name !== undefined) {
      const value = text.slice(assignment.length, assignment.length + MAX_VALUE_LENGTH);
      variables.set(name, { value, lines: [line, ...inputLines] });
    }
    const onlyPrints = /^(echo|printf|cat *<<)/.test(source) && !/[|;&>]/.test(unquoted) && !/\$\(|`/.test(source);
    return { line, lastLine, text, inputLines, onlyPrints };
  });
}

function* logicalLines(
  script: string,
): Generator<{ line: number; lastLine: number; source: string; unquoted: string }> {
  const text = `${script}\n`;
  let offset = 0;
  let line = 1;
  let current = { line, source: '', unquoted: '', hereEnd: '' };
  while (offset < text.length) {
    TOKEN.lastIndex = offset;
    let token = TOKEN.exec(text)?.[0] ?? text.charAt(offset);
    const isLineEnd = token === '\n';
    if (isLineEnd && current.hereEnd !== '') token = hereDocument(text, offset, current.hereEnd);
    offset += token.length;
    line += token.split('\n').length - 1;
    if (token.startsWith('<<')) current.hereEnd = token.replace(/\W/g, '');
    if (!token.startsWith('#')) current.source += token === '\\\n' ? ' ' : token;
    if (!isLineEnd && !/^[#'"\\]/.test(token)) current.unquoted += token;
    if (!isLineEnd && offset < text.length) continue;
    const source = current.source.trim();
    if (source !== '') yield { line: current.line, lastLine: line - 1, source, unquoted: current.unquoted };
    current = { line, source: '', unquoted: '', hereEnd: '' };
  }
}

/** From the line end at `offset` through the line that closes the here-document. */
function hereDocument(text: string, offset: number, end: string): string {
  const closing = new RegExp(`\\n\\t*${end}\\n`, 'g');
  closing.lastIndex = offset;
  return text.slice(offset, closing.test(text) ? closing.lastIndex : text.length);
}
