'use strict';
// Loads the runner's own code, and the modules that the user has named.

const { importDynamically } = require('#node/modules/import.js');
const { makeRequire, moduleAt } = require('#node/modules/commonjs.js');
const { absolutePath, fileUrlOf } = require('#node/modules/resolve.native');
const { settings } = require('./plan.js');

/** @typedef {((id: string) => any) & { resolve(id: string): string }} Require */

/** @param {string} path @returns {Require} */
const requireAt = (path) => makeRequire(moduleAt(path));

/** @param {...string} path Of packages from the runner on, each a dependency of the one before. Gives the last one's `require`. */
const requireOf = (...path) =>
  path.reduce((from, name) => requireAt(from.resolve(name)), requireAt(`${settings.package.folder}/package.json`));

/** @param {string} path @returns {Promise<any>} */
const importFile = (path) => importDynamically(fileUrlOf(path), undefined, {});

/** @param {string} name As for Mocha's `--require`, a path need not start with `./`. */
function preloadRequest(name) {
  const { existsSync } = /** @type {any} */ (require('#node/fs.js'));
  const path = absolutePath(name);
  return existsSync(path) || existsSync(`${path}.js`) ? path : name;
}

/** The files that `--require` names. */
const preloadPaths = () => settings.preloads.map((name) => requireAt('[preload]').resolve(preloadRequest(name)));

module.exports = { importFile, preloadPaths, preloadRequest, requireAt, requireOf };
