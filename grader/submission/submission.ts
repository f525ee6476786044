import { type Contents, MIB, type SizeLimits } from '../files/listing.ts';

export const SUBMISSION_LIMITS: SizeLimits = { fileBytes: MIB, totalBytes: 3 * MIB };

/** What a student handed in. It is plain data, so it can be sent to a worker. */
export interface Submission extends Contents {
  readonly student: string;
}
