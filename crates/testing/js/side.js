'use strict';
// Questions to the side process. They take no virtual time, and the same question always gets the same answer.

const native = require('./plan.native');

const { parse, stringify } = JSON;

/**
 * Calls an export of a file in `side/`, and throws what that throws.
 * @param {`${string}.${string}`} target As in `jest.transform`.
 * @param {...unknown} given What JSON can hold.
 * @returns {any}
 */
function ask(target, ...given) {
  const { value, error, fatal } = parse(native.ask(stringify([target, ...given])));
  if (fatal) native.abort(fatal);
  if (!error) return value;
  throw Object.assign(new Error(error.message), error.name && { name: error.name }, error.code && { code: error.code });
}

module.exports = { ask };
