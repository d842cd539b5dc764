'use strict';
// Starts the program. CommonJS runs before these functions return; for an ES module they return its evaluation.

const { setDynamicImport } = require('#web/modules.native');
const { evaluateScript } = require('#web/runtime.native');
const { PRESENT, isBuiltin, requireBuiltin } = require('./builtins.js');
const { Module, entry, makeRequire, moduleAt } = require('./commonjs.js');
const { compileAmbiguous } = require('./compile.js');
const { absolutePath, fileUrlOf } = require('./resolve.native');

setDynamicImport((specifier, referrer, attributes) =>
  require('./import.js').importDynamically(specifier, referrer, attributes),
);

/**
 * @param {string} path
 * @returns {Promise<unknown> | undefined}
 */
function runMain(path) {
  Module._load(path, null, true);
  return entry.evaluation;
}

/**
 * Runs text that is in no file, as if it were in the working directory. Unless it has module syntax it is a global script.
 * @param {string} name
 * @param {string} source
 * @returns {Promise<unknown> | undefined}
 */
function runSource(name, source) {
  exposeBuiltins();
  const url = fileUrlOf(absolutePath(name));
  const { wrapper } = compileAmbiguous(name, source, url, []);
  if (wrapper === undefined) return require('./import.js').importEntry(url, source, false);
  const module = moduleAt(name);
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require: makeRequire(module),
    __filename: name,
    __dirname: '.',
  });
  evaluateScript(name, source);
  return undefined;
}

/** A one-liner may use `fs` and the like without requiring them. */
function exposeBuiltins() {
  for (const name of PRESENT.filter(
    (each) => isBuiltin(each) && !each.includes('/') && each !== 'module' && !(each in globalThis),
  )) {
    Object.defineProperty(globalThis, name, {
      get: () => requireBuiltin(name),
      set(value) {
        Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true });
      },
      configurable: true,
    });
  }
}

module.exports = { runMain, runSource };
