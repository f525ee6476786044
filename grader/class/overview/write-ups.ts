import { posix } from 'node:path';
import type { IdenticalWriteUps, WriteUp } from '../../../model/class.ts';
import { groupBy } from '../../../model/group-by.ts';
import type { CheckResult } from '../../../model/result.ts';
import type { Contents } from '../../files/listing.ts';
import { decodeText } from '../../files/text.ts';
import type { Lab } from '../../lab/lab.ts';
import { findFile } from '../../submission/find.ts';
import { digestOf } from '../resume/fingerprints.ts';

/** Two people may well both write "I do not know". */
const MIN_OWN_LETTERS = 40;
const SIDE_BY_SIDE = 2;

/** The files that a manual check names in quotes, where the student has written in them. */
export function writeUpsOf(lab: Lab, contents: Contents, checks: readonly CheckResult[]): WriteUp[] {
  return checks
    .filter(({ manual }) => manual)
    .flatMap(({ id, steps }) => {
      const names = new Set(steps.flatMap((step) => step.match(/(?<=")[^"\s]+\.\w+(?=")/g) ?? []));
      return [...names].flatMap((name) => {
        const [labPath = name, starter] = [...lab.starter].find(([path]) => posix.basename(path) === name) ?? [];
        const starterText = starter && decodeText(labPath, starter);
        const { file } = findFile(contents, labPath, starterText);
        return file.state === 'edited'
          ? { check: id, file: name, text: file.text, starterText: starterText ?? '' }
          : [];
      });
    });
}

/** The same for two write-ups that differ only in spacing, letter case, punctuation and the starter's lines. */
export function likenessOf({ check, file, text, starterText }: WriteUp): string | undefined {
  const letters = (part: string): string =>
    part
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  const handedOut = starterText.split('\n').map(letters).filter(Boolean);
  const own = handedOut.reduce((rest, line) => rest.replace(line, ''), letters(text));
  return own.length < MIN_OWN_LETTERS ? undefined : digestOf([check, file, own]);
}

/** The largest group first. `read` fetches a student's write-ups, which are not kept in memory. */
export function identicalWriteUps(
  students: readonly { readonly id: string; readonly likenesses: readonly string[] }[],
  read: (id: string) => readonly WriteUp[],
): IdenticalWriteUps[] {
  const all = students.flatMap(({ id, likenesses }) => likenesses.map((likeness) => ({ id, likeness })));
  return [...groupBy(all, ({ likeness }) => likeness)]
    .filter(([, group]) => group.length > 1)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([likeness, group]) => ({
      students: group.map(({ id }) => id),
      writeUps: group
        .slice(0, SIDE_BY_SIDE)
        .flatMap(({ id }) => read(id).filter((each) => likenessOf(each) === likeness)),
    }));
}
