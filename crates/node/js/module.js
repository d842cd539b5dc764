'use strict';

const { absentFunctions } = require('./modules/absent.js');
const { isBuiltin, listBuiltins } = require('./modules/builtins.js');
const { Module, makeRequire, moduleAt } = require('./modules/commonjs.js');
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
  syncBuiltinESMExports,
  ...absentFunctions('module', ['findPackageJSON', 'register', 'registerHooks', 'stripTypeScriptTypes']),
});
