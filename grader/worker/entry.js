// Plain JavaScript, because a worker thread does not inherit the main thread's TypeScript loader.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { workerData } from 'node:worker_threads';

// tinypool keeps the first element for itself.
const [, { taskModule, packages }] = workerData;

// `require` loads the engine in a third of the time of `import`, whose hooks run in a thread of their own.
// The price is that no module of a task may use a top-level `await`.
const require = createRequire(import.meta.url);

/** tsx leaves `import()` alone, and it would load a second copy of every module that it reaches. */
function requireInPlaceOfImport() {
  const loadTypeScript = require.extensions['.ts'];
  require.extensions['.ts'] = (module, file) => {
    const compile = module._compile.bind(module);
    module._compile = (code, name) =>
      compile(code.replace(/\bimport\((?="\.[^"]+\.ts"\))/g, '(async (path) => require(path))('), name);
    loadTypeScript(module, file);
  };
}

function load() {
  try {
    // Before tsx, which would read through these large packages: that costs 0.5 s and 120 MB.
    for (const name of packages) require(name);
    require('tsx/cjs/api').register();
    requireInPlaceOfImport();
    // No stack trace is ever shown, and source maps slow the start.
    process.setSourceMapsEnabled(false);
    return require(fileURLToPath(taskModule)).perform;
  } catch (error) {
    // tinypool does not replace a worker that dies while it loads, and its queue would wait for ever. So each task is told.
    return () => Promise.reject(new Error(error.message));
  }
}

export default load();
