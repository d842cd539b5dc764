'use strict';
/** @import { Hooks } from './types.js' */

/** Gives the entries of an open folder in reverse, since a file system may keep any order. @param {Hooks} hooks */
function reverseFolders(hooks) {
  const { Dir, readdirSync } = require('node:fs');
  const entries = new WeakMap();
  /** @param {import('node:fs').Dir} folder */
  function next(folder) {
    if (!entries.has(folder)) entries.set(folder, readdirSync(folder.path, { withFileTypes: true }));
    return entries.get(folder).pop() ?? null;
  }
  hooks.wrap(Dir.prototype, 'readSync', (_, __, folder) => next(folder));
  hooks.wrap(Dir.prototype, 'read', (_, [callback], folder) =>
    callback ? hooks.later(1, () => callback(null, next(folder))) : Promise.resolve(next(folder)),
  );
  hooks.wrap(Dir.prototype, Symbol.asyncIterator, async function* (_, __, folder) {
    for (let entry; (entry = next(folder));) yield entry;
    await folder.close();
  });
}

module.exports = reverseFolders;
