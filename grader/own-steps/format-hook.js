/** A lab needs no package.json to say that its files are ES modules. */
export async function resolve(specifier, context, next) {
  const resolved = await next(specifier, context);
  const { pathname } = new URL(resolved.url);
  const isLabs = /\.[jt]s$/.test(pathname) && !pathname.includes('/node_modules/');
  return isLabs ? { ...resolved, format: 'module' } : resolved;
}
