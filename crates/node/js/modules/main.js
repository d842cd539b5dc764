'use strict';
// Starts the program. CommonJS runs before these functions return; for an ES module they return its evaluation.

const { setDynamicImport } = require('#web/modules.native');
const { promiseThen } = require('#web/intrinsics.js');
const { evaluateScript } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const { PRESENT, isBuiltin, requireBuiltin } = require('./builtins.js');
const { Module, entry, makeRequire, moduleAt } = require('./commonjs.js');
const { compileAmbiguous } = require('./compile.js');
const { hasHooks, outside } = require('./hooks.js');
const { formatOf } = require('./resolve.js');
const { absolutePath, fileUrlOf } = require('./resolve.native');

setDynamicImport((specifier, name, attributes, referrer) =>
  referrer === 0
    ? require('./import.js').importDynamically(specifier, name, attributes)
    : require('../vm/importers.js').importFor(specifier, name, attributes, referrer),
);

/** @type {{ done: Promise<void> | undefined } | undefined} */
let preloading;

const workingUrl = () => fileUrlOf(absolutePath('.')).replace(/\/?$/, '/');

/**
 * Loads what `--require`, `--loader` and `--import` name, once.
 * @returns {Promise<void> | undefined} None if there are only files to require, which have then run.
 */
function preload() {
  if (preloading) return preloading.done;
  preloading = { done: undefined };
  if (options.require.length > 0) requirePreloads();
  if (options.loader.length + options.import.length > 0) preloading.done = importPreloads();
  return preloading.done;
}

function requirePreloads() {
  entry.isPreloading = true;
  try {
    Module._preloadModules(options.require);
  } finally {
    entry.isPreloading = false;
  }
}

async function importPreloads() {
  const base = workingUrl();
  for (const specifier of options.loader) requireBuiltin('module').register(specifier, base);
  for (const specifier of options.import) await require('./import.js').importDynamically(specifier, base, {});
}

/**
 * @param {() => Promise<unknown> | undefined} run
 * @returns {Promise<unknown> | undefined}
 */
function afterPreloads(run) {
  const preloaded = preload();
  return preloaded ? promiseThen(preloaded, run) : run();
}

/** A file that `--require` has loaded may have hooked into `import`. @param {string} path */
const isEsModuleWithHooks = (path) => (hasHooks() || outside.hasHooks) && formatOf(path)?.startsWith('module');

/**
 * After `--import`, even CommonJS is imported, and so runs in a microtask.
 * @param {string} path
 */
const runMain = (path) =>
  afterPreloads(() => {
    if (preloading?.done || isEsModuleWithHooks(path)) {
      return require('./import.js').importMain(fileUrlOf(Module._resolveFilename(path, null, true)));
    }
    Module._load(path, null, true);
    return entry.evaluation;
  });

/** @param {string} name @param {string} source */
const runSource = (name, source) => afterPreloads(() => evaluateSource(name, source));

/** Node passes over `--import` here. @param {string} source */
function runWorkerSource(source) {
  requirePreloads();
  return evaluateSource('[worker eval]', source);
}

/** @param {string} url */
const runUrl = (url) => afterPreloads(() => require('./import.js').importDynamically(url, url, {}));

/**
 * Runs text that is in no file, as if it were in the working directory. Unless it has module syntax it is a global script.
 * @param {string} name
 * @param {string} source
 * @returns {Promise<unknown> | undefined}
 */
function evaluateSource(name, source) {
  exposeBuiltins();
  const url = fileUrlOf(absolutePath(name));
  const isModule = options.inputType
    ? options.inputType === 'module'
    : !compileAmbiguous(name, source, url, []).wrapper;
  if (isModule) return require('./import.js').importEntry(url, source, false);
  const module = moduleAt(name);
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require: makeRequire(module),
    __filename: name,
    __dirname: '.',
  });
  const result = evaluateScript(name, source);
  if (options.printsResult) requireBuiltin('process').once('exit', () => requireBuiltin('console').log(result));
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

module.exports = { preload, runMain, runSource, runUrl, runWorkerSource };
