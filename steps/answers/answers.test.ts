import { expect, test } from 'vitest';
import { plainKey, readAnswers } from './sheet.ts';
import { readFigure, readWord } from './values.ts';

test.each([
  ['1024', 'memory', 1024],
  ['1,024', 'memory', 1024],
  ['1 024 MB', 'memory', 1024],
  ['1024mb', 'memory', 1024],
  ['1 GB', 'memory', 1024],
  ['"1024" (from the REST API)', 'memory', 1024],
  ['14 maps', 'count', 14],
  ['52,620 bytes', 'count', 52620],
  ['HTTP/1.1 307 Temporary Redirect', 'count', 307],
  ['-102 PREEMPTED', 'count', -102],
  ['55%', 'percent', 55],
  ['33,5 %', 'percent', 33.5],
  ['60.000004', 'percent', 60.000004],
])('%s is a figure', (text, quantity, value) => {
  expect(readFigure(text, quantity)).toEqual({ value });
});

test.each([
  ['1.024', 'memory', /ambiguous/],
  ['1024 or 2048', 'memory', /not one number/],
  ['1024 KB', 'memory', /unit/],
  ['52 KB', 'count', /unit/],
  ['52 kilobytes', 'count', /unit/],
  ['3 or more', 'count', /words/],
  ['614 MB', 'percent', /unit/],
])('%s is refused', (text, quantity, problem) => {
  expect(readFigure(text, quantity).problem).toMatch(problem);
});

test.each(['killed', 'Killed.', '`KILLED`', 'Final-State : KILLED'])('%s is a word', (text) => {
  expect(readWord(text)).toEqual({ value: 'KILLED' });
});

test('two guesses are not a word', () => {
  expect(readWord('FINISHED/KILLED')).toEqual({ problem: 'is not one word' });
});

test.each(
  Object.entries({
    YAML: 'totalMB: 1024\nfinalState: KILLED',
    'other letter case and separators': 'TOTAL_MB: 1024\nFinal State: KILLED',
    'no space after the colon': 'totalMB:1024\nfinalState:KILLED',
    'equals signs': 'totalMB = 1024\nfinalState=KILLED',
    bullets: '- totalMB: 1024\n- finalState: KILLED',
    'a numbered list': '1. totalMB: 1024\n2) finalState: KILLED',
    'the invisible marks of a web page': 'totalMB: \u200b1024\nfinalState: KILLED\u200e',
    JSON: '{"totalMB": 1024, "finalState": "KILLED"}',
    headings: 'task1:\n  totalMB: 1024\ntask2:\n  finalState: KILLED',
    'a title, tabs and comments': 'My answers\n\ttotalMB:\t1024 # idle\nfinalState: “KILLED”',
    'values under their keys': 'totalMB:\n1024\nfinalState:\nKILLED',
  }),
)('a sheet with %s', (_, sheet) => {
  const read = readAnswers(sheet).map(({ key, text }) => `${plainKey(key)} ${text}`);
  expect(read).toEqual(['totalmb 1024', 'finalstate KILLED']);
});
