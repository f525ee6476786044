/** A lab needs no node_modules, and any cucumber of its own would not be the one that runs. */
export function resolve(specifier, context, next) {
  const isOurs = specifier === 'yarnlab' || specifier === '@cucumber/cucumber';
  return next(specifier, isOurs ? { ...context, parentURL: import.meta.url } : context);
}
