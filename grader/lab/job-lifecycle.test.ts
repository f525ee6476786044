import { afterAll, expect, test } from 'vitest';
import { Grader } from '../grader.ts';
import { drawnLab } from '../testing/drawn-labs.ts';
import { verifyLab } from '../verify.ts';

const grader = new Grader();
afterAll(() => grader.close());

test("job-lifecycle proves itself, and its report draws the solution's first job", async () => {
  const { lab } = await drawnLab('job-lifecycle', 'sample-1');
  const trials = [];
  for await (const trial of verifyLab(grader, lab, 1)) trials.push(trial);
  expect(trials.flatMap(({ surprises }) => surprises)).toEqual([]);
  const [{ name, result }] = trials;
  expect([name, result.score, result.sequence.name]).toEqual(['solution', 90, 'word count']);
}, 90_000);
