'use strict';
// Loads the runner's own code, and the modules that the user has named.

const { importDynamically } = require('#node/modules/import.js');
const { makeRequire, moduleAt } = require('#node/modules/commonjs.js');
const { runMain } = require('#node/modules/main.js');
const { absolutePath, fileUrlOf } = require('#node/modules/resolve.native');
const { noteLoaded, settings } = require('./plan.js');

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

/** Runs a test file as `node` runs its main module. @param {string} path @param {string[]} [words] Its arguments. */
async function runScript(path, words = []) {
  const process = /** @type {any} */ (require('#node/process.js'));
  process.argv = [process.execPath, path, ...words];
  preloadPaths().forEach((each) => requireAt('[preload]')(each));
  // Node runs CommonJS outside all microtasks, so that its ticks come before its microtasks.
  await new Promise((resolve) => process.nextTick(() => resolve(runMain(path))));
  noteLoaded();
}

module.exports = { importFile, preloadPaths, preloadRequest, requireAt, requireOf, runScript };
