import { groupBy } from '../../model/group-by.ts';
import { OUTCOME_WORDS, type StepResult, type SuiteResult, tallyOf } from '../../model/suite.ts';
import { place } from '../../model/wording.ts';
import { renderPage } from '../page.ts';

/** The icon and colour of each outcome. */
const LOOKS: Readonly<Record<StepResult['outcome'], string>> = {
  passed: 'passed',
  failed: 'failed',
  undecided: 'review',
  error: 'error',
  skipped: 'blocked',
};
const ADAPTERS = { embedded: 'on the engine', hadoop: 'on real Hadoop', remote: 'on a running cluster' } as const;
const MAX_ARGUMENT_LINES = 30;

/** One HTML file that needs no script and no network. */
export function renderSuiteReport({ subject, adapter, notices, scenarios: results }: SuiteResult): string {
  const scenarios = results.map((scenario, index) => ({
    ...scenario,
    number: index + 1,
    look: LOOKS[scenario.outcome],
    label: OUTCOME_WORDS[scenario.outcome],
    place: place(scenario.where),
    steps: scenario.steps.map(({ text, outcome, argument }) => ({
      text,
      outcome,
      look: LOOKS[outcome],
      argument: (argument.length > MAX_ARGUMENT_LINES
        ? [...argument.slice(0, MAX_ARGUMENT_LINES), '…']
        : argument
      ).join('\n'),
    })),
  }));
  const tally = tallyOf(results);
  const context = {
    subject,
    adapter: ADAPTERS[adapter],
    tally,
    notices,
    features: [...groupBy(scenarios, ({ where }) => where.file).values()].map((members) => ({
      name: members[0]?.feature,
      scenarios: members,
    })),
    problems: scenarios.filter(({ outcome }) => outcome !== 'passed'),
    passes: scenarios.filter(({ outcome }) => outcome === 'passed'),
  };
  return renderPage('suite-report', `${subject}: ${tally}`, context, { styles: ['suite'] });
}
