import { counted } from '../model/wording.ts';

const COMPARISONS = {
  'at least': (found: number, limit: number): boolean => found >= limit,
  'at most': (found: number, limit: number): boolean => found <= limit,
  'more than': (found: number, limit: number): boolean => found > limit,
  'less than': (found: number, limit: number): boolean => found < limit,
} as const;

/** As a part of a pattern, with one group. Without it, a figure is meant exactly. */
export const COMPARISON = `(?:(${Object.keys(COMPARISONS).join('|')}) )?`;

/** Hadoop's own pages show a share with one decimal, and REST shows it with a float's noise: 60.000004. */
const TOLERANCE = 0.0501;

/** Such as `3` or `at least 2 GB`. */
export interface Bound {
  readonly text: string;
  /** With a noun after it: `at least 2 attempts`. */
  counting(noun: string): string;
  holds(found: number): boolean;
}

export function boundOf(comparison: string | null | undefined, limit: number, unit: string = ''): Bound {
  const compare = comparison ? COMPARISONS[comparison as keyof typeof COMPARISONS] : isAbout;
  return {
    text: [comparison, limit, unit].filter((part) => part || part === 0).join(' '),
    counting: (noun) => [comparison, counted(limit, noun)].filter(Boolean).join(' '),
    holds: (found) => compare(Number(found.toFixed(4)), limit),
  };
}

export function isAbout(found: number, figure: number): boolean {
  return Math.abs(found - figure) <= TOLERANCE;
}
