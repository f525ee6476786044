import { randomUUID } from 'node:crypto';
import { supportCodeLibraryBuilder } from '@cucumber/cucumber';
import type { ISupportCodeLibrary } from '@cucumber/cucumber/api';

/** Told of no file at all, cucumber would search the lab's folders for some in every run. */
const SUPPORT = { importPaths: ['steps/index.ts'], requirePaths: [], requireModules: [], loaders: [] };

/** Call it once in a thread: modules are cached, so a second call would find no definitions. */
export async function loadSteps(defineHooks?: () => void): Promise<ISupportCodeLibrary> {
  // Cucumber's `loadSupport` would import the files itself, and the steps must share the caller's modules.
  supportCodeLibraryBuilder.reset(process.cwd(), randomUUID, SUPPORT);
  // First, so that these hooks begin before the steps' own and end after them.
  defineHooks?.();
  await import('../steps/index.ts');
  return supportCodeLibraryBuilder.finalize();
}
