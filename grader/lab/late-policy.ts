import * as z from 'zod/mini';

/** An LMS gives its times as the course's clocks showed them, with no zone, so these are read the same way. */
const WHEN = 'must be a time on the course\'s own clock, with no zone, such as "2026-03-03 23:59"';
const PERCENT = 'must be a number from 0 to 100';
const MINUTES = 'must be a number of minutes';

const Deadline = z.string(WHEN).check(z.refine((text) => !Number.isNaN(deadlineMs(text)), WHEN));
const Percent = z.number(PERCENT).check(z.gte(0, PERCENT), z.lte(100, PERCENT));

export const LatePolicy = z.strictObject(
  {
    due: Deadline,
    percentPerDay: Percent,
    maxPercent: z.optional(Percent),
    graceMinutes: z.optional(z.number(MINUTES).check(z.gte(0, MINUTES))),
    extensions: z.optional(
      z.record(
        z.string(),
        z.union([z.literal('waived'), Deadline], `${WHEN}, or "waived"`),
        'must give each student a new deadline',
      ),
    ),
  },
  'must hold due and percentPerDay, and may hold maxPercent, graceMinutes and extensions',
);
export type LatePolicy = z.infer<typeof LatePolicy>;

/** The deadline's minute, with the clock's reading taken for UTC. A day alone means its end. NaN if there is no such time. */
export function deadlineMs(text: string): number {
  const [, day, hour = '23', minute = '59'] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d?):(\d\d)(?::\d\d)?)?$/.exec(text) ?? [];
  const iso = `${day}T${hour.padStart(2, '0')}:${minute}:00.000Z`;
  // A date such as 30 February would otherwise roll over into March.
  return new Date(iso).toJSON() === iso ? Date.parse(iso) : Number.NaN;
}
