import { expect, test } from 'vitest';
import { readSparkProperties } from './properties.ts';

test.each([
  ['spaces', 'a.b   1g', [['a.b', '1g', 1]]],
  ['a tab, and space around the line', '  a\t1g  ', [['a', '1g', 1]]],
  [
    'an equals sign or a colon',
    'a = 1\nb:2',
    [
      ['a', '1', 1],
      ['b', '2', 2],
    ],
  ],
  ['a value that holds either', 'a hdfs://h:1/x=y', [['a', 'hdfs://h:1/x=y', 1]]],
  ['comments, empty lines and any line end', '# a 1\r\n\r! b 2\nc 3', [['c', '3', 4]]],
  ['a # after the value, which is no comment', 'a 1g # soon', [['a', '1g # soon', 1]]],
  [
    'a line that goes on',
    'a one \\\n   two\nb 2',
    [
      ['a', 'one two', 1],
      ['b', '2', 3],
    ],
  ],
  ['a comment, which never goes on', '# a \\\nb 2', [['b', '2', 2]]],
  [
    'escapes',
    'a\\ b C:\\\\x\\u0041\\\\\nc',
    [
      ['a b', 'C:\\xA\\', 1],
      ['c', '', 2],
    ],
  ],
])('%s', (_, text, expected) => {
  expect(readSparkProperties(text, 'f').map(({ key, value, origin }) => [key, value, origin.line])).toEqual(expected);
});

test("a Windows path that looks like an escape is Java's to refuse", () => {
  expect(() => readSparkProperties('a C:\\users', 'f')).toThrow('Malformed \\uxxxx encoding.');
});
