'use strict';
// `node:fs/promises`: the promise form of each operation in operations.js.

const { apply } = require('#web/intrinsics.js');
const { profile } = require('../internal/profile.js');
const { GROUPS } = require('./operations.js');
const { runWithPromise } = require('./steps.js');

/** @import { Operation } from './types.js' */

/** How many microtasks Node takes after the last work request. @type {Record<string, number>} */
const MICROTASKS = { stat: 3, lstat: 3, readFile: 1, writeFile: 1, rm: 1 };
if (profile.settlesStatsSooner) MICROTASKS.stat = MICROTASKS.lstat = 2;
const DEFAULT_MICROTASKS = 2;

/** @type {Record<string, any>} */
const promises = {
  watch: (/** @type {any[]} */ ...args) => require('./watch.js').iterateEvents(args[0], args[1]),
  glob: (/** @type {any[]} */ ...args) => require('./glob.js').iterateMatches(args[0], args[1]),
  get constants() {
    return require('./constants.js');
  },
};

/** @param {string} name @param {() => Record<string, Operation>} load */
function define(name, load) {
  /** @type {Operation | undefined} */
  let operation;
  Object.assign(promises, {
    /** @param {unknown[]} args */
    [name]: (...args) =>
      runWithPromise(apply((operation ??= load()[name]), 'promise', args), MICROTASKS[name] ?? DEFAULT_MICROTASKS),
  });
}

for (const { load, onPaths } of GROUPS) {
  for (const name of Object.keys(onPaths)) define(name, load);
}
define('mkdtempDisposable', () => require('./names.js'));

module.exports = promises;
