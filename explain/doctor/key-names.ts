import { distance } from 'fastest-levenshtein';
import { currentNames, DEFAULTS } from '../../engine/conf/hadoop-keys.ts';
import codeKeys from './code-keys.json' with { type: 'json' };

// The JSON file holds the keys that only Hadoop's code names; tools/dump-hadoop-keys.ts writes it.

/** Those of Hadoop's files come first, so they win a tie. */
const KEYS: readonly string[] = [...DEFAULTS.keys(), ...codeKeys.filter((key) => !/[.-]$/.test(key))];
const PLAIN_FORMS: ReadonlyMap<string, string> = new Map(KEYS.map((key) => [key, plainForm(key)]));

/** Families whose next word is the user's own: a scheme, a service, a resource, a user or a variable. */
const OPEN_FAMILIES =
  /^(fs\.(?!default|trash\.|permissions\.)|yarn\.nodemanager\.(aux-services|resource-type|health-checker)\.|yarn\.resource-types\.|hadoop\.proxyuser\.|yarn\.scheduler\.capacity\.user\.|(mapreduce\.(map|reduce)|yarn\.app\.mapreduce\.am)\.env\.|yarn\.log-aggregation\.file-controller\.)/;

export function isHadoopKey(key: string): boolean {
  return PLAIN_FORMS.has(key) || currentNames(key)[0] !== key;
}

/** The real key that this unknown one is a slip for, if there is one. */
export function nearestKey(key: string): string | undefined {
  if (OPEN_FAMILIES.test(key)) return undefined;
  return nearest(key, KEYS) ?? withDaemon(key);
}

/** A few letters off, not counting letter case or which of `.`, `-` and `_` separates the words. */
export function nearest(typed: string, names: Iterable<string>): string | undefined {
  const plain = plainForm(typed);
  let best: { readonly name: string; readonly slips: number } | undefined;
  for (const name of names) {
    const allowed = name.length < 5 ? 1 : 2;
    if (Math.abs(name.length - typed.length) > allowed) continue;
    const other = PLAIN_FORMS.get(name) ?? plainForm(name);
    const slips = distance(plain, other);
    // A short suffix names one of several daemons, as `.a` does. A minimum is no slip for a maximum.
    if (slips > allowed || typed.startsWith(`${name}.`) || (slips > 0 && unbounded(plain) === unbounded(other)))
      continue;
    if (!best || slips < best.slips) best = { name, slips };
  }
  return best?.name;
}

/** The daemon's name left out, as in `yarn.scheduler.class`, unless that of several would do. */
function withDaemon(key: string): string | undefined {
  const matches = ['resourcemanager', 'nodemanager']
    .map((daemon) => key.replace(/^yarn\.(?=.*\.)/, `yarn.${daemon}.`))
    .filter((name) => DEFAULTS.has(name));
  return matches.length === 1 ? matches[0] : undefined;
}

function plainForm(name: string): string {
  return name.toLowerCase().replace(/[-_\u2010-\u2015]/g, '.');
}

function unbounded(name: string): string {
  return name.replaceAll('min', 'max');
}
