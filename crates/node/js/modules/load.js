'use strict';
// The two steps by which `import` gets a module's source: resolving and loading, each through any hooks.

const { options } = require('../internal/options.js');
const { compileAmbiguous } = require('./compile.js');
const { hasHooks, loadWithHooks, outside, resolveWithHooks } = require('./hooks.js');
const { conditionsOf, formatOf, moduleError, readSource, resolveImport, toJavaScript } = require('./resolve.js');
const { pathOfFileUrl, readDataUrl } = require('./resolve.native');

/** @import { Attributes, LoadContext, Loaded, ResolveContext, Resolved } from './hooks.js' */

/**
 * @param {string} specifier
 * @param {string | undefined} parentURL The entry has none.
 * @param {Attributes} importAttributes
 * @returns {Resolved}
 */
function resolve(specifier, parentURL, importAttributes, mustExist = true) {
  /** @param {string} given @param {ResolveContext} context */
  function last(given, context) {
    const found = outside.resolve(given, context);
    if (found) return found;
    const url = resolveImport(given, context.parentURL, mustExist, context.conditions);
    const path = hasHooks() ? pathOfFileUrl(url) : undefined;
    const format = path && formatOf(path);
    return { url, format: format === 'unknown' || format === 'typescript' ? undefined : format };
  }
  const context = { conditions: conditionsOf('import'), importAttributes, parentURL };
  const resolved = hasHooks() ? resolveWithHooks(specifier, context, last) : last(specifier, context);
  return {
    url: resolved.url,
    format: resolved.format,
    importAttributes: resolved.importAttributes ?? importAttributes,
  };
}

/** @param {Resolved} resolved @returns {Loaded} */
function load({ url, format, importAttributes }) {
  const context = { conditions: conditionsOf('import'), format, importAttributes };
  return hasHooks() ? loadWithHooks(url, context, loadForHook) : (outside.load(url, context) ?? read(url, context));
}

/** A hook is told the format of a file even if only its syntax gives that. @param {string} url @param {LoadContext} context */
function loadForHook(url, context) {
  const loaded = outside.load(url, context) ?? read(url, context);
  const { format, source } = loaded;
  if (format && format !== 'typescript') return loaded;
  const path = pathOfFileUrl(url) ?? url;
  const isModule = options.detectModule && hasModuleSyntax(path, url, toJavaScript(path, source, format).source);
  return { ...loaded, format: `${isModule ? 'module' : 'commonjs'}${format ? '-typescript' : ''}` };
}

/** A hook may yet mend a file that is not JavaScript. @param {string} path @param {string} url @param {string} source */
function hasModuleSyntax(path, url, source) {
  try {
    return compileAmbiguous(path, source, url).compiled !== undefined;
  } catch {
    return /^\s*(?:export\b|import\b\s*[^\s(])/m.test(source);
  }
}

/** @param {string} url @param {LoadContext} context @returns {Loaded} */
function read(url, { format: given, importAttributes = {} }) {
  if (url.startsWith('node:')) {
    checkAttributes(url, false, importAttributes);
    return { format: 'builtin', source: null };
  }
  if (url.startsWith('data:')) return readData(url, importAttributes);
  const path = pathOfFileUrl(url);
  if (path === undefined) {
    const supported = 'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader.';
    throw moduleError('ERR_UNSUPPORTED_ESM_URL_SCHEME', `${supported} Received protocol '${url.split(':')[0]}:'`);
  }
  const format = given ?? formatOf(path);
  if (format === 'unknown') {
    const message = `Unknown file extension "${path.slice(path.lastIndexOf('.'))}" for ${path}`;
    throw moduleError('ERR_UNKNOWN_FILE_EXTENSION', message, TypeError);
  }
  checkAttributes(url, format === 'json', importAttributes);
  return { format, source: readSource(path) };
}

/** @param {string} url @param {Attributes} attributes */
function readData(url, attributes) {
  const [, type = null] = /^data:([^,;]*)[^,]*,/.exec(url) ?? [];
  const isJson = type === 'application/json';
  if (!isJson && !/^\s*(?:text|application)\/javascript\s*$/i.test(type ?? '')) {
    throw moduleError('ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`, RangeError);
  }
  checkAttributes(url, isJson, attributes);
  const bytes = require('../buffer.js').Buffer.from(readDataUrl(url)?.[1] ?? []);
  return { format: isJson ? 'json' : 'module', source: bytes.toString() };
}

/**
 * @param {string} url
 * @param {boolean} isJson
 * @param {Attributes} attributes
 */
function checkAttributes(url, isJson, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key === 'type' && value === 'json') continue;
    const message = `Import attribute "${key}" with value "${value}" is not supported in ${url}`;
    throw moduleError('ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message, TypeError);
  }
  if (isJson && attributes.type === undefined) {
    throw moduleError(
      'ERR_IMPORT_ATTRIBUTE_MISSING',
      `Module "${url}" needs an import attribute of "type: json"`,
      TypeError,
    );
  }
  if (!isJson && attributes.type !== undefined) {
    throw moduleError('ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`, TypeError);
  }
}

module.exports = { checkAttributes, load, resolve };
