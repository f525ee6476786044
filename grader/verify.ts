import type { CheckResult, Outcome, Result } from '../model/result.ts';
import type { Grader } from './grader.ts';
import { type Example, examplesOf, MISTAKE_FILE } from './lab/examples.ts';
import type { Lab } from './lab/lab.ts';

/** One of a lab's own examples, graded for one student. */
export interface Trial {
  /** Its folder in the lab. */
  readonly name: string;
  readonly result: Result;
  /** How the grade differs from what the lab says that it should be. */
  readonly surprises: readonly string[];
}

export function sampleId(number: number): string {
  return `sample-${number}`;
}

/** A lab proves itself on its solution, its starter and its known mistakes. Without parameters, one student is enough. */
export async function* verifyLab(grader: Pick<Grader, 'grade'>, lab: Lab, students = 1): AsyncGenerator<Trial> {
  const examples = await examplesOf(lab);
  for (let number = 1; number <= (lab.draw ? students : 1); number += 1) {
    for (const example of examples) {
      const result = await grader.grade(lab, example.submissionOf(sampleId(number)));
      yield { name: example.name, result, surprises: surprisesIn(result, example) };
    }
  }
}

function surprisesIn({ checks }: Result, { loses }: Example): string[] {
  const allowed = ({ id, manual }: CheckResult): Outcome[] =>
    loses === 'all' || loses.includes(id) ? ['failed', 'blocked'] : [manual ? 'review' : 'passed'];
  const unknown = loses === 'all' ? [] : loses.filter((id) => !checks.some((check) => check.id === id));
  const misgraded = checks
    .filter((check) => !allowed(check).includes(check.outcome))
    .map((check) => {
      const { id, outcome, finding } = check;
      const at = finding?.where?.line === undefined ? '' : ` (${finding.where.file}:${finding.where.line})`;
      return `${id} should be ${allowed(check).join(' or ')}, and is ${outcome}${finding ? `: ${finding.found}${at}` : ''}`;
    });
  return [...unknown.map((id) => `${MISTAKE_FILE} names "${id}", and no check has that id`), ...misgraded];
}
