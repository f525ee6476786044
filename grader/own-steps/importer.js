// Plain JavaScript that stays out of the bundle, since tsx finds its hooks only when it is loaded as an ES module.
import { randomUUID } from 'node:crypto';
import { register as registerHook } from 'node:module';
import { pathToFileURL } from 'node:url';
import { register } from 'tsx/esm/api';

registerHook('./format-hook.js', import.meta.url);

/** Gives a function that imports TypeScript files. Each such function has its own copy of every module. */
export function newImporter() {
  // A tsconfig.json in the current folder could be a submission's, and could redirect imports.
  const tsx = register({ namespace: randomUUID(), tsconfig: false });
  // The last hook runs first, so these two packages stay out of the namespace, and are shared.
  registerHook('./packages-hook.js', import.meta.url);
  return (file) => tsx.import(pathToFileURL(file).href, import.meta.url);
}
