'use strict';
// Node's flags for its test runner.

const { options } = require('../internal/options.js');

/** @param {string} flag */
const valuesOf = (flag) => options.flags.filter(([name]) => name === flag).map(([, value]) => value);

/** @param {string} flag */
const isOn = (flag) => valuesOf(flag).at(-1) === 'true';

/** @param {string[]} wanted @param {string[]} skipped @returns {(path: string[]) => boolean} */
function filterOf(wanted, skipped) {
  /** @param {string} text */
  const toPattern = (text) =>
    RegExp(.../** @type {[string, string]} */ (/^\/(.*)\/([a-z]*)$/.exec(text)?.slice(1) ?? [text]));
  /** @param {string[]} texts @param {string[]} path */
  const matches = (texts, path) =>
    texts
      .map(toPattern)
      .some((pattern) =>
        path.some((name, depth) => pattern.test(name) || pattern.test(path.slice(0, depth + 1).join(' '))),
      );
  return (path) => (wanted.length > 0 && !matches(wanted, path)) || matches(skipped, path);
}

module.exports = { filterOf, isOn, valuesOf };
