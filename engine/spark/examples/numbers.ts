import { parseJavaInt } from '../../conf/java-numbers.ts';
import { HadoopException } from '../../errors.ts';

/** As the program's own language reads a whole number. */
export function parseWhole(text: string, isPython: boolean): number {
  if (!isPython) return parseJavaInt(text);
  if (/^[+-]?\d+(_\d+)*$/.test(text.trim())) return Number(text.replaceAll('_', ''));
  throw new HadoopException('ValueError', `invalid literal for int() with base 10: '${text}'`);
}
