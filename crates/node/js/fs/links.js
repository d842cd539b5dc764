'use strict';
// Following symbolic links.

const native = require('../fs.native');
const { resolve } = require('../path.js');
const { fromName, toOptions, toPath } = require('./arguments.js');
const { tick } = require('./steps.js');
const { Stats } = require('./stats.js');

/** @import { Steps, Style } from './types.js' */

/** @param {unknown} file @param {unknown} given @returns {Steps<string | Uint8Array>} */
function* readlink(file, given) {
  const [options, path] = [toOptions(given), toPath(file)];
  return fromName(yield (done) => native.readlink(path, done), options);
}

/** @param {unknown} file @param {unknown} given @returns {Steps<string | Uint8Array>} */
function* nativeRealpath(file, given) {
  const [options, path] = [toOptions(given), toPath(file)];
  return fromName(yield (done) => native.realpath(path, done), options);
}

/**
 * Looks at each name along `path` in a work request of its own, and starts over at a link.
 * @param {string} path absolute @param {Set<string>} plain What is known not to be a link.
 * @returns {Steps<string>}
 */
function* walk(path, plain) {
  const names = path.split('/').filter(Boolean);
  yield tick;
  let reached = '';
  for (const [index, name] of names.entries()) {
    const next = `${reached}/${name}`;
    if (!plain.has(next) && new Stats(yield (done) => native.stat(next, false, done)).isSymbolicLink()) {
      // This `stat` fails on a link that dangles or loops.
      yield (done) => native.stat(next, true, done);
      const target = yield (done) => native.readlink(next, done);
      return yield* walk(resolve(reached || '/', target, ...names.slice(index + 1)), plain);
    }
    plain.add((reached = next));
    yield tick;
  }
  return path;
}

/** @this {Style} @param {unknown} file @param {unknown} given @returns {Steps<string | Uint8Array>} */
function* realpath(file, given) {
  if (this === 'promise') return yield* nativeRealpath(file, given);
  const options = toOptions(given);
  // Node turns any value into text here.
  return fromName(yield* walk(resolve(toPath(Object(file) === file ? file : `${file}`)), new Set()), options);
}

module.exports = { readlink, realpath, nativeRealpath };
