'use strict';

const { absentFunctions } = require('./modules/absent.js');
const { isBuiltin, listBuiltins } = require('./modules/builtins.js');
const { Module, makeRequire, moduleAt } = require('./modules/commonjs.js');
const { outside, registerHooks } = require('./modules/hooks.js');
const { pathOfFileUrl } = require('./modules/resolve.native');

/** @param {string | { href: string }} filename A path or a file URL. With a trailing slash, it names a folder. */
function createRequire(filename) {
  const text = typeof filename === 'string' ? filename : `${filename?.href}`;
  const path = text.startsWith('/') ? text : pathOfFileUrl(text);
  if (path === undefined) {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw require('./internal/errors.js').invalidArgValue('filename', filename, reason);
  }
  return makeRequire(moduleAt(path.endsWith('/') ? `${path}noop.js` : path));
}

/**
 * @param {string | object} specifier
 * @param {any} [parent] Its URL, or the options.
 * @param {{ parentURL?: string | object, data?: unknown }} [options]
 */
function register(specifier, parent, options) {
  const given = typeof parent === 'object' && parent && !parent.href ? parent : { ...options, parentURL: parent };
  outside.register(`${specifier}`, `${given.parentURL ?? 'data:'}`, given.data);
}

function syncBuiltinESMExports() {
  require('./modules/facades.js').refreshBuiltins();
}

module.exports = Object.assign(Module, {
  Module,
  ...require('./module/compile-cache.js'),
  ...require('./module/source-maps.js'),
  builtinModules: Object.freeze(listBuiltins()),
  createRequire,
  isBuiltin,
  register,
  registerHooks,
  syncBuiltinESMExports,
  ...absentFunctions('module', ['findPackageJSON', 'stripTypeScriptTypes']),
});
