'use strict';
// Resolves specifiers to files, with the resolver in Rust.

const { options } = require('../internal/options.js');
const native = require('./resolve.native');
const { isBuiltin, listBuiltins } = require('./builtins.js');
const { outside } = require('./hooks.js');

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
function conditionsOf(how) {
  const [sync, addons] = [options.requireModule ? ['module-sync'] : [], options.addons ? ['node-addons'] : []];
  if (how === 'import') return ['node', 'import', ...sync, ...addons, ...options.conditions];
  return ['require', 'node', ...addons, ...options.conditions, ...sync];
}

/** Makes more conditions of `exports` and `imports` hold from now on, as `--conditions` does. @param {string[]} names */
function addConditions(...names) {
  options.conditions.push(...names);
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
 * @param {string | undefined} importer The entry has none.
 * @param {boolean} mustExist
 * @param {string[]} conditions
 */
function resolveImport(specifier, importer, mustExist, conditions) {
  if (specifier.startsWith('node:')) return specifier;
  if (isBuiltin(specifier)) return `node:${specifier}`;
  const [key, rules] = [`${importer} ${specifier} ${conditions}`, rulesFor(specifier, conditions, !importer)];
  const url =
    resolvedImports.get(key) ??
    orThrow(
      native.resolveImport(specifier, importer ?? native.fileUrlOf(native.absolutePath('[entry]')), mustExist, rules),
    );
  if (mustExist) resolvedImports.set(key, url);
  return url;
}

/** The format as Node's hooks name it. It is undefined, or just `typescript`, if the syntax decides. @param {string} path */
function formatOf(path) {
  const format = orThrow(native.formatOf(path));
  if (!/\.[cm]?ts$/i.test(path)) return format === 'ambiguous' ? undefined : format;
  if (!options.stripTypes) return 'unknown';
  return format === 'ambiguous' ? 'typescript' : `${format}-typescript`;
}

/** @param {string} path */
const readSource = (path) => orThrow(native.readSource(path));

/**
 * Erases the types of a source whose format is one of TypeScript's.
 * @param {string} path
 * @param {string} source
 * @param {string | null | undefined} format
 */
function toJavaScript(path, source, format) {
  if (!format?.endsWith('typescript')) return { source, format };
  if (path.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
    throw moduleError('ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const stripped = native.stripTypes(path, source);
  const needsMore = options.transformTypes && stripped[0] === 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX';
  return {
    source: needsMore ? outside.transformTypes(path, source) : orThrow(stripped),
    format: format === 'typescript' ? undefined : format.split('-')[0],
  };
}

/** @param {string} path */
function folderOf(path) {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash || 1);
}

module.exports = {
  addConditions,
  conditionsOf,
  folderOf,
  formatOf,
  moduleError,
  readSource,
  resolveImport,
  resolveRequire,
  toJavaScript,
};
