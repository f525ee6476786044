import type { Setting } from '../../conf/setting.ts';
import { illegalArgument } from '../../errors.ts';

export const SPARK_DEFAULTS = 'spark-defaults.conf';

export interface SparkProperty extends Setting {
  readonly value: string;
  readonly origin: { readonly file: string; readonly line: number };
  /** More than one if backslashes carry it on. */
  readonly lineCount: number;
}

const KEY_AND_VALUE = /^((?:[^\\=: \t\f]|\\.)*)[ \t\f]*[=:]?(.*)$/s;
const ESCAPED: Readonly<Record<string, string>> = { t: '\t', n: '\n', r: '\r', f: '\f' };

/**
 * Spark's files are Java properties: a key, then spaces, `=` or `:`, then the rest of the line. So quotes, and a `#`
 * after the value, belong to the value. Throws a `HadoopException` for a broken `\u` escape.
 */
export function readSparkProperties(text: string, file: string): SparkProperty[] {
  const lines = text.split(/\r\n|[\r\n]/).map((line) => line.replace(/^[ \t\f]+/, ''));
  const properties: SparkProperty[] = [];
  for (let index = 0; index < lines.length; index += 1) {
    if (/^([#!]|$)/.test(lines[index] ?? '')) continue;
    const origin = { file, line: index + 1 };
    let whole = '';
    for (; goesOn(lines[index] ?? ''); index += 1) whole += lines[index]?.slice(0, -1);
    const [, key = '', value = ''] = KEY_AND_VALUE.exec(whole + (lines[index] ?? '')) ?? [];
    const written = { key, value, origin };
    properties.push({
      key: unescaped(key, written),
      value: unescaped(value, written).trim(),
      origin,
      lineCount: index + 2 - origin.line,
    });
  }
  return properties;
}

function goesOn(line: string): boolean {
  let backslashes = 0;
  while (line.at(-1 - backslashes) === '\\') backslashes += 1;
  return backslashes % 2 === 1;
}

function unescaped(text: string, written: Setting): string {
  return text.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, name: string) => {
    if (name === 'u') throw illegalArgument('Malformed \\uxxxx encoding.', [written]);
    return name.length > 1 ? String.fromCharCode(Number.parseInt(name.slice(1), 16)) : (ESCAPED[name] ?? name);
  });
}
