import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { CheckResult, Outcome, Result } from '../model/result.ts';
import { LabError } from './errors.ts';
import type { Files } from './files/listing.ts';
import type { Grader } from './grader.ts';
import type { Lab } from './lab/lab.ts';
import { readLabFolder } from './lab/load.ts';
import { readSettingsFile } from './lab/settings-file.ts';

const MISTAKE_FILE = 'mistake.yaml';
const IDS = 'must be a list of the ids of the checks that this mistake loses';
const Mistake = z.strictObject(
  { loses: z.array(z.string(IDS), IDS).check(z.minLength(1, IDS)) },
  'must hold "loses: [id]"',
);

/** One of a lab's own examples, graded. */
export interface Trial {
  /** Its folder in the lab. */
  readonly name: string;
  readonly result: Result;
  /** How the grade differs from what the lab says that it should be. */
  readonly surprises: readonly string[];
}

/** A lab proves itself on its solution, its starter and its known mistakes. */
export async function* verifyLab(grader: Grader, lab: Lab): AsyncGenerator<Trial> {
  const grade = (student: string, ...layers: Files[]): Promise<Result> =>
    grader.grade(lab, { student, files: new Map(layers.flatMap((layer) => [...layer])), unread: [] });

  const solutionFiles = await readLabFolder(join(lab.folder, 'solution'));
  const solution = await grade('solution', solutionFiles);
  yield trial('solution', solution, (check) => (check.manual ? ['review'] : ['passed']));
  yield trial('starter', await grade('starter', lab.starter), () => LOST);

  for (const name of await mistakeNames(lab)) {
    const folder = join(lab.folder, name);
    if (!existsSync(join(folder, MISTAKE_FILE))) throw new LabError(`${folder}: a mistake needs a ${MISTAKE_FILE}`);
    const { loses } = await readSettingsFile(join(folder, MISTAKE_FILE), Mistake);
    const result = await grade(name, solutionFiles, await readLabFolder(folder));
    const { surprises } = trial(name, result, (check) =>
      loses.includes(check.id) ? LOST : check.manual ? ['review'] : ['passed'],
    );
    const unknown = loses.filter((id) => !result.checks.some((check) => check.id === id));
    yield {
      name,
      result,
      surprises: [...unknown.map((id) => `${MISTAKE_FILE} names "${id}", and no check has that id`), ...surprises],
    };
  }
}

const LOST: readonly Outcome[] = ['failed', 'blocked'];

function trial(name: string, result: Result, allowed: (check: CheckResult) => readonly Outcome[]): Trial {
  const surprises = result.checks
    .filter((check) => !allowed(check).includes(check.outcome))
    .map((check) => {
      const { id, outcome, finding } = check;
      const at = finding?.where?.line === undefined ? '' : ` (${finding.where.file}:${finding.where.line})`;
      return `${id} should be ${allowed(check).join(' or ')}, and is ${outcome}${finding ? `: ${finding.found}${at}` : ''}`;
    });
  return { name, result, surprises };
}

async function mistakeNames(lab: Lab): Promise<string[]> {
  const folder = join(lab.folder, 'mistakes');
  const entries = existsSync(folder) ? await readdir(folder, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `mistakes/${name}`)
    .sort();
}
