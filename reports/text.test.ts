import { expect, test } from 'vitest';
import { codeSpans, legible } from './text.ts';

test.each([
  { name: 'plain prose', prose: 'no code', marked: 'no code' },
  { name: 'two spans', prose: '`a` and `b c`.', marked: '[a] and [b c].' },
  { name: 'a backtick with no partner', prose: '`a` and ` b', marked: '[a] and ` b' },
  { name: 'backticks inside a longer run', prose: 'run `` id=`yarn` `` now', marked: 'run [id=`yarn`] now' },
  { name: 'a span over two lines', prose: '`a\nb`', marked: '[a\nb]' },
])('code spans: $name', ({ prose, marked }) => {
  const spans = codeSpans(prose).map(({ text, isCode }) => (isCode ? `[${text}]` : text));
  expect(spans.join('')).toBe(marked);
});

test.each([
  { name: 'text at the limit is whole', text: 'abcde', shown: 'abcde' },
  { name: 'text past the limit is cut', text: 'abcdef', shown: 'abcde…' },
  { name: 'a cut never halves a character', text: 'abcd😀', shown: 'abcd…' },
  { name: 'tabs and line feeds stay', text: 'a\tb\nc', shown: 'a\tb\nc' },
  { name: 'a Windows line ending is no fault', text: 'a\r\nb\r', shown: 'a\nb' },
  { name: 'control characters are marked', text: 'a\0\x1bb', shown: 'a\ufffd\ufffdb' },
  { name: 'an override of direction is marked', text: 'a\u202eb', shown: 'a\ufffdb' },
  { name: 'the joiner that Persian needs stays', text: 'می\u200cرو', shown: 'می\u200cرو' },
])('$name', ({ text, shown }) => {
  expect(legible(text, 5)).toBe(shown);
});
