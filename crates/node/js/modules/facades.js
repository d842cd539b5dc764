'use strict';
// ES module facades for built-in, CommonJS and JSON modules. Named exports are copies, and `default` is the original.

const { createSynthetic, setExport, status } = require('#web/modules.native');
const { profile } = require('../internal/profile.js');
const { isBuiltin, requireBuiltin } = require('./builtins.js');
const { Module, entry, loadFile, moduleAt } = require('./commonjs.js');
const { readSource } = require('./resolve.js');
const { findExportNames } = require('./resolve.native');

/** @typedef {import('#web/modules.native').Module} EngineModule */

const WHOLE = profile.lacksModuleExportsName ? ['default'] : ['default', 'module.exports'];

/** @type {(() => void)[]} */
const refreshers = [];

/**
 * Gives each importer a module with just the names that it asks for, since reading a lazy member loads more files.
 * @param {string} url
 * @returns {(names: string[] | null) => EngineModule}
 */
function builtinFacade(url) {
  const exports = requireBuiltin(url);
  let copies = copyMembers(exports);
  /** @type {EngineModule | undefined} */
  let complete;

  const absentMembers = () => require('./absent.js').absentModule(url.slice('node:'.length));
  /** @param {string} name */
  const exists = (name) => name in copies || Object.hasOwn(exports, name) || Object.hasOwn(absentMembers(), name);
  /** @param {string} name */
  function read(name) {
    if (name in copies) return copies[name];
    return name in exports ? exports[name] : absentMembers()[name];
  }
  /** @param {string[]} wanted */
  function create(wanted) {
    const names = [...new Set(wanted)];
    const module = createSynthetic(url, names, () => names.map(read));
    refreshers.push(() => {
      copies = copyMembers(exports);
      if (status(module) === 'evaluated') for (const name of names) setExport(module, name, read(name));
    });
    return module;
  }
  return (names) =>
    names === null ? (complete ??= create(['default', ...Object.keys(exports)])) : create(names.filter(exists));
}

/**
 * Leaves out the members that have getters.
 * @param {any} exports
 */
function copyMembers(exports) {
  const copies = Object.create(null);
  for (const name of Object.keys(exports)) {
    const { get, value } = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(exports, name));
    if (get === undefined) copies[name] = value;
  }
  copies.default = exports;
  return copies;
}

function refreshBuiltins() {
  for (const refresh of refreshers) refresh();
}

/**
 * @param {string} url
 * @param {string} path
 * @param {string} source
 * @param {import('./hooks.js').Loaded} [given] What hooks have loaded in the place of the file.
 */
function commonJsFacade(url, path, source, given) {
  const exportNames = [...new Set([...WHOLE, ...namesIn(path, source, new Set([path]))])];
  return createSynthetic(url, exportNames, () => {
    const isMain = url === entry.url;
    const exports =
      given && !Module._cache[path] ? loadFile(path, undefined, isMain, given) : Module._load(path, undefined, isMain);
    return exportNames.map((name) => (WHOLE.includes(name) ? exports : readOwn(exports, name)));
  });
}

/**
 * @param {string} path
 * @param {string} source
 * @param {Set<string>} visited
 * @returns {string[]}
 */
function namesIn(path, source, visited) {
  const [names, forwarded] = findExportNames(source);
  const passedOn = forwarded.flatMap((request) => {
    const target = resolveIfPresent(request, path);
    if (target === undefined || isBuiltin(target) || /\.(?:json|node)$/.test(target) || visited.has(target)) return [];
    return namesIn(target, readSource(target), visited.add(target));
  });
  return names.map(unescapeName).concat(passedOn);
}

/**
 * Bundlers write letters outside ASCII as escapes.
 * @param {string} name
 */
function unescapeName(name) {
  return name.replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/**
 * A missing module is no error here, since its `require` may never run.
 * @param {string} request
 * @param {string} path
 */
function resolveIfPresent(request, path) {
  try {
    return Module._resolveFilename(request, moduleAt(path));
  } catch {
    return undefined;
  }
}

/**
 * A getter that throws does not fail the import.
 * @param {any} exports
 * @param {string} name
 */
function readOwn(exports, name) {
  if (!Object.hasOwn(exports, name)) return undefined;
  try {
    return exports[name];
  } catch {
    return undefined;
  }
}

/**
 * @param {string} url
 * @param {unknown} value
 */
const jsonFacade = (url, value) => createSynthetic(url, ['default'], () => [value]);

module.exports = { builtinFacade, commonJsFacade, jsonFacade, refreshBuiltins };
