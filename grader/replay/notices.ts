import type { JournalEntry } from '../../cluster/journal.ts';
import type { Evidence } from '../../cluster/port.ts';
import { MalformedXml } from '../../engine/conf/xml.ts';
import type { Notice } from '../../model/finding.ts';
import { code } from '../../steps/wording.ts';

/** Settings that real Hadoop acts on and the cluster that answered does not. */
export function notModelledNotices(evidence: Evidence): Notice[] {
  return distinct(
    evidence.decisions
      .filter((decision) => decision.kind === 'not-modelled')
      .map(({ what, settings }) => ({
        message: `yarnlab does not model ${what}, so real Hadoop may behave differently.`,
        where: settings.map(({ origin }) => origin).find((origin) => typeof origin === 'object'),
      })),
  );
}

/** Daemons that are down because they refused the conf folder. */
export function refusedStartNotices(evidence: Evidence): Notice[] {
  return evidence.decisions
    .filter((decision) => decision.kind === 'conf-refused')
    .map(({ daemon, error }) => {
      const outcome = `The ${daemon} did not start`;
      if (error instanceof MalformedXml) return { message: `${outcome}: ${error.problem}`, where: error.location };
      return {
        message: `${outcome}: ${error.rootCause.message.replace(/\s+/g, ' ')}`,
        where: error.settings.map(({ origin }) => origin).find((origin) => typeof origin === 'object'),
      };
    });
}

/** Where a script did not run as written. A command that bash itself refuses is left to the check that needed it. */
export function scriptNotices(journal: readonly JournalEntry[]): Notice[] {
  return journal.flatMap((entry) => {
    const { where } = entry;
    if (entry.kind === 'command' && entry.interrupted) {
      return { message: 'This command could never have finished, so it got a Ctrl-C and the script went on.', where };
    }
    if (entry.kind !== 'problem' || entry.problem === 'shell') return [];
    if (entry.problem === 'endless')
      return { message: `${entry.message} It got a Ctrl-C and the script went on.`, where };
    if (entry.problem === 'not-modelled') return { message: `This line did not run in full: ${entry.message}`, where };
    const cause =
      entry.problem === 'syntax' ? `Bash said ${code(entry.message)}` : `yarnlab stops a script at ${entry.message}`;
    return { message: `The script stopped here, and what it had done by then counts. ${cause}.`, where };
  });
}

/** A loop repeats its notices, and one of each is enough. */
export function distinct(notices: readonly Notice[]): Notice[] {
  return [...new Map(notices.map((notice) => [JSON.stringify(notice), notice])).values()];
}
