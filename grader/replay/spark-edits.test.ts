import { describe, expect, test } from 'vitest';
import { AllowedEdits } from './allowed-edits.ts';

describe('a key list for spark-defaults.conf', () => {
  const FILE = 'spark-defaults.conf';
  const screen = (text) => {
    const edits = new AllowedEdits(new Map([[FILE, 'spark.a 1\nspark.fixed 1']]), { [FILE]: ['spark.a*'] });
    return { text: edits.filter(new Map([[FILE, text]])).get(FILE), notices: edits.notices };
  };

  test('lets through a file that changes only those keys, however it is laid out', () => {
    expect(screen('spark.fixed=1\nspark.ab 2')).toEqual({ text: 'spark.fixed=1\nspark.ab 2', notices: [] });
  });

  test.each([
    ['changed', 'spark.fixed 2\nspark.a 3', '\nspark.a 3\n\nspark.fixed 1', 1],
    ['removed', 'spark.a 3\\', 'spark.a 3\\\n\nspark.fixed 1', undefined],
    ['added', 'spark.fixed 1\nspark.\\u0062 \\\n  2\nspark.a 3', 'spark.fixed 1\n\n\nspark.a 3\n', 2],
  ])('undoes another key that was %s, and keeps each line where it was', (_, edited, text, line) => {
    expect(screen(edited)).toMatchObject({ text, notices: [{ where: { file: FILE, line } }] });
  });
});
