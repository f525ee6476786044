import { expect, test } from 'vitest';
import { NotModelled } from '../../errors.ts';
import { javaRegex } from './java-regex.ts';

test.each([
  { pattern: 'dfs[a-z.]+', text: 'dfs.name, dfs', matches: ['dfs.name'] },
  { pattern: '(?i)yarn', text: 'YARN Yarn', matches: ['YARN', 'Yarn'] },
  { pattern: '\\S+', text: 'a\u00a0b c', matches: ['a\u00a0b', 'c'] },
  { pattern: '[\\s\\-]', text: 'a-b\u00a0c d', matches: ['-', ' '] },
  { pattern: '\\<(\\w+|-)\\>', text: '<name> <->', matches: ['<name>', '<->'] },
  { pattern: '(ab){2}', text: 'ababab', matches: ['abab'] },
])('$pattern matches as in Java', ({ pattern, text, matches }) => {
  expect(text.match(javaRegex(pattern))).toEqual(matches);
});

test.each(['(a*)*b', '(a|aa)+b', 'a++', '[a-z&&[^b]]', '\\p{Alpha}', '(a)\\1', '*.xml'])(
  '%s is not modelled',
  (pattern) => {
    expect(() => javaRegex(pattern)).toThrow(NotModelled);
  },
);
