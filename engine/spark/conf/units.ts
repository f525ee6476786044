// Sizes and times as Spark spells them: a whole number, then a unit in any letter case, with no space between.

export const MIB = 2 ** 20;

const BYTES: ReadonlyMap<string, number> = new Map([
  ['b', 1],
  ...[...'kmgtp'].flatMap((letter, index): [string, number][] => [
    [letter, 1024 ** (index + 1)],
    [`${letter}b`, 1024 ** (index + 1)],
  ]),
]);

const MILLISECONDS: ReadonlyMap<string, number> = new Map(
  Object.entries({ us: 0.001, ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 }),
);

/** Undefined if it is no size. A bare number counts `bareBytes` each. */
export function bytesIn(text: string, bareBytes: number): number | undefined {
  return amountIn(/^(\d+)([a-z]*)$/, text, BYTES, bareBytes);
}

/** Undefined if it is no time. A bare number counts `bareMs` each. */
export function millisecondsIn(text: string, bareMs: number): number | undefined {
  return amountIn(/^(-?\d+)([a-z]*)$/, text, MILLISECONDS, bareMs);
}

function amountIn(form: RegExp, text: string, units: ReadonlyMap<string, number>, bare: number): number | undefined {
  const [, number, unit] = form.exec(text.trim().toLowerCase()) ?? [];
  const each = unit === '' ? bare : units.get(unit ?? '');
  return each === undefined ? undefined : Number(number) * each;
}
