import type { StudentRow } from '../../model/class.ts';

/** A student's name, with the way to their staff view from the top of the results folder. */
export interface PersonLink {
  readonly name: string;
  readonly href: string;
}

export function linkTo({ name, slug }: Pick<StudentRow, 'name' | 'slug'>): PersonLink {
  return { name, href: `staff/${encodeURIComponent(slug)}.html` };
}
