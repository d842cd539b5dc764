'use strict';
// Resolves specifiers to files, with the resolver in Rust.

const { unsupported } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const native = require('./resolve.native');
const { isBuiltin, listBuiltins } = require('./builtins.js');

/** @type {Record<string, ErrorConstructor>} */
const ERROR_CLASSES = {
  ERR_INVALID_FILE_URL_HOST: TypeError,
  ERR_INVALID_MODULE_SPECIFIER: TypeError,
  ERR_INVALID_TYPESCRIPT_SYNTAX: SyntaxError,
  ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX: SyntaxError,
  ERR_PACKAGE_IMPORT_NOT_DEFINED: TypeError,
  ERR_UNSUPPORTED_RESOLVE_REQUEST: TypeError,
};

/** An import leads to the same module again, even if its file has gone since. @type {Map<string, string>} */
const resolvedImports = new Map();

/**
 * @param {string} code
 * @param {string} message
 * @param {ErrorConstructor} [Class]
 */
function moduleError(code, message, Class = ERROR_CLASSES[code] ?? Error) {
  // Only the codes that start with ERR_ show in the stack.
  if (!code.startsWith('ERR_')) return Object.assign(new Class(message), { code });
  return require('../internal/errors.js').codedError(Class, code, message);
}

/**
 * @template {string | undefined} T
 * @param {T | import('./resolve.native').Failure} result
 * @returns {T}
 */
function orThrow(result) {
  if (Array.isArray(result)) throw moduleError(result[0], result[1]);
  return result;
}

/** @param {'require' | 'import'} how */
const conditionsOf = (how) => [
  ...(how === 'require' ? ['require', 'node'] : ['node', 'import']),
  ...(options.requireModule ? ['module-sync'] : []),
  ...(options.addons ? ['node-addons'] : []),
  ...options.conditions,
];

/** Makes more conditions of `exports` and `imports` hold from now on, as `--conditions` does. @param {string[]} names */
function addConditions(...names) {
  options.conditions.push(...names);
  resolvedImports.clear();
}

/**
 * @param {string} specifier Only an `imports` map can lead from another name to a built-in module.
 * @param {string[]} conditions
 * @param {boolean | undefined} isMain
 * @returns {import('./resolve.native').Rules}
 */
const rulesFor = (specifier, conditions, isMain) => [
  specifier[0] === '#' ? listBuiltins() : [],
  conditions,
  isMain ? options.preserveSymlinksMain : options.preserveSymlinks,
];

/**
 * @param {string} request
 * @param {string | null | undefined} parentPath
 * @param {string[]} folders
 * @param {string[]} extensions
 * @param {boolean} [isMain]
 */
function resolveRequire(request, parentPath, folders, extensions, isMain, conditions = conditionsOf('require')) {
  const rules = rulesFor(request, conditions, isMain);
  return orThrow(native.resolveRequire(request, parentPath, folders, extensions, rules));
}

/**
 * @param {string} specifier
 * @param {string} importer
 */
function resolveImport(specifier, importer, mustExist = true) {
  if (specifier.startsWith('node:')) return specifier;
  if (isBuiltin(specifier)) return `node:${specifier}`;
  const key = `${importer} ${specifier}`;
  const url =
    resolvedImports.get(key) ??
    orThrow(native.resolveImport(specifier, importer, mustExist, rulesFor(specifier, conditionsOf('import'), false)));
  if (mustExist) resolvedImports.set(key, url);
  return url;
}

/** @param {string} path */
const isTypeScript = (path) => /\.[cm]?ts$/i.test(path);

/** @param {string} path @returns {import('./resolve.native').Format} */
function formatOf(path) {
  if (!options.stripTypes && isTypeScript(path)) return 'unknown';
  return orThrow(native.formatOf(path));
}

/** TypeScript comes back as JavaScript. @param {string} path */
function readSource(path) {
  const source = orThrow(native.readSource(path));
  return options.stripTypes && isTypeScript(path) ? stripTypes(path, source) : source;
}

/** @param {string} path @param {string} source */
function stripTypes(path, source) {
  if (path.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
    throw moduleError('ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const stripped = native.stripTypes(path, source);
  if (options.transformTypes && stripped[0] === 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX') {
    unsupported(`--experimental-transform-types, which ${path} needs,`, 'compile the file first');
  }
  return orThrow(stripped);
}

/** @param {string} path */
function folderOf(path) {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash || 1);
}

module.exports = { addConditions, folderOf, formatOf, moduleError, readSource, resolveImport, resolveRequire };
