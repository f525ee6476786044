import { describe, expect, test } from 'vitest';
import { workOnConf } from '../steps/conf-work.ts';
import { SAMPLE_VALUES } from '../steps/examples.ts';
import { VOCABULARY } from '../steps/vocabulary.ts';
import { folderOf } from './class/testing/files.ts';
import { confOf } from './files/conf.ts';
import { loadSteps } from './load-steps.ts';
import { withReplay } from './replay/replay.ts';
import { runScenarios } from './scenarios.ts';
import { lab } from './testing/yarn-basics.ts';
import { clusterFactory } from './worker/adapter.ts';

const support = await loadSteps();
const boot = clusterFactory();

async function troubleWith({ example, submission }) {
  const folder = folderOf({ 'example.feature': `Feature: An example\nScenario: It passes\n${example}\n` });
  const run = (work) => runScenarios(support, { ...lab, folder }, Object.assign(work, { values: SAMPLE_VALUES }));
  const files = new Map(Object.entries(submission ?? {}).map(([path, text]) => [path, Buffer.from(text)]));
  const [{ verdicts, faults }] = await (submission
    ? withReplay({ lab, boot, submission: { student: 'sample', files, unread: [] } }, run)
    : run(workOnConf(confOf(lab.starter), boot)));
  return [...verdicts, ...faults];
}

const runs = new Map();

describe.each([...new Set(VOCABULARY.map(({ topic }) => topic))])('%s', (topic) => {
  test.each(VOCABULARY.filter((step) => step.topic === topic))(
    'the example of $text uses it and passes',
    async (step) => {
      const { expression } = support.stepDefinitions.find(({ pattern }) => pattern === step.text);
      const sentences = step.example.split('\n').map((line) => line.trim().replace(/^\w+ /, ''));
      expect(sentences.some((sentence) => expression.match(sentence))).toBe(true);
      if (!runs.has(step.example)) runs.set(step.example, troubleWith(step));
      expect(await runs.get(step.example)).toEqual([]);
    },
  );
});

test('every definition is in the vocabulary', () => {
  expect(support.stepDefinitions.map(({ pattern }) => pattern)).toEqual(VOCABULARY.map(({ text }) => text));
});
