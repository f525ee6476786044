import type { ProblemEntry } from '../../cluster/journal.ts';
import type { Evidence } from '../../cluster/port.ts';
import type { Cause } from '../verdict.ts';
import { SCRIPT, type Work } from '../work.ts';
import { type Attempt, attempts, entriesOf, type Statement, scriptOf } from './statements.ts';

const NEXT = 'Your instructor will decide. To have it graded automatically, do this part as the handout shows it.';

/**
 * Finds a limit of ours that got in the way of one of these attempts. A limit met anywhere else in the script
 * changes nothing, or one unknown tool would turn every failure into a review.
 */
export function limitBehind(work: Work, tries: readonly Attempt[]): Cause | undefined {
  const problems = work.journal.filter((entry) => entry.kind === 'problem');
  if (!problems.some(({ problem }) => problem === 'not-modelled' || problem === 'limit')) return undefined;
  const isTry = (text: string): boolean => tries.some((attempt) => attempts(attempt, text));
  const script = scriptOf(work);
  const trying = script.filter((statement) => !statement.onlyPrints && isTry(statement.text));

  const linesNeeded = new Set(trying.flatMap((statement) => [...statement.inputLines, ...linesOf(statement)]));
  const unmodelled = problems.find(
    ({ problem, where, text }) =>
      problem === 'not-modelled' &&
      ((where.file === SCRIPT && linesNeeded.has(where.line ?? 0)) || isTry(withOwnProgram(work, text))),
  );
  if (unmodelled) return review(unmodelled, 'This line did not run as it would on a real machine.');

  const stop = problems.find(({ problem }) => problem === 'limit');
  const cutOff = stop && trying.findLast((statement) => statement.lastLine >= (stop.where.line ?? 0));
  if (!stop || !cutOff || entriesOf(work, cutOff).some((entry) => entry.kind !== 'problem')) return undefined;
  return review(stop, `The script was stopped before line ${cutOff.line} had run.`);
}

/** Finds a setting that real Hadoop would have acted on, for the whole cluster or for one of these applications. */
export function unmodelledSetting(evidence: Evidence, applicationIds: readonly string[]): Cause | undefined {
  const decision = evidence.decisions
    .filter((each) => each.kind === 'not-modelled')
    .find(({ applicationId }) => applicationId === undefined || applicationIds.includes(applicationId));
  if (decision === undefined) return undefined;
  return {
    found: 'The check did not pass here, but it might on real Hadoop.',
    where: decision.settings.map(({ origin }) => origin).find((origin) => typeof origin === 'object'),
    why: `yarnlab does not model ${decision.what}. That is its limit, not your mistake.`,
    next: NEXT,
    isOurLimit: true,
  };
}

function review({ where, message }: ProblemEntry, found: string): Cause {
  return { found, where, why: `The sandbox reached a limit of its own: ${message}`, next: NEXT, isOurLimit: true };
}

function linesOf({ line, lastLine }: Statement): number[] {
  return Array.from({ length: lastLine - line + 1 }, (_, index) => line + index);
}

/** What `python3 queues.py` tries to do is written in that file. */
function withOwnProgram(work: Work, command: string): string {
  const program = command.split(/\s+/, 4).find((word) => /\.(py|pl|rb|js)$/.test(word));
  const file = program === undefined ? undefined : work.file(program.slice(program.lastIndexOf('/') + 1));
  return file && 'text' in file ? `${command}\n${file.text}` : command;
}
