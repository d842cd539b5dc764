'use strict';
// Resolves specifiers to files, with the resolver in Rust.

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

/**
 * Only an `imports` map can lead from another name to a built-in module.
 * @param {string} specifier
 */
const reachableBuiltins = (specifier) => (specifier[0] === '#' ? listBuiltins() : []);

/**
 * @param {string} request
 * @param {string | null | undefined} parentPath
 * @param {string[]} folders
 * @param {string[]} extensions
 */
function resolveRequire(request, parentPath, folders, extensions) {
  return orThrow(native.resolveRequire(request, parentPath, folders, extensions, reachableBuiltins(request)));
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
    orThrow(native.resolveImport(specifier, importer, mustExist, reachableBuiltins(specifier)));
  if (mustExist) resolvedImports.set(key, url);
  return url;
}

/** @param {string} path */
const formatOf = (path) => orThrow(native.formatOf(path));

/** TypeScript comes back as JavaScript. @param {string} path */
function readSource(path) {
  const source = orThrow(native.readSource(path));
  if (!/\.[cm]?ts$/i.test(path)) return source;
  if (!path.includes('/node_modules/')) return orThrow(native.stripTypes(path, source));
  const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
  throw moduleError('ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
}

/** @param {string} path */
function folderOf(path) {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash || 1);
}

module.exports = { folderOf, formatOf, moduleError, readSource, resolveImport, resolveRequire };
