import type { Library } from '../load-steps.ts';
import { sampleOf, vocabularyStepOf } from './definitions.ts';

export interface CatalogueEntry {
  readonly topic: string;
  readonly text: string;
  readonly means: string;
  /** The step in use, with the table or text under it. */
  readonly example: readonly string[];
}

/** Every step that a library has, a lab's own included. */
export function catalogueOf(support: Library): CatalogueEntry[] {
  return support.stepDefinitions.map((definition) => {
    const { topic = "The lab's own", means = '' } = vocabularyStepOf(definition) ?? {};
    return { topic, text: String(definition.pattern), means, example: sampleOf(definition) };
  });
}
