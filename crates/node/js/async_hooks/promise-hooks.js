'use strict';
// `v8.promiseHooks`.

const { placeOf } = require('#web/runtime.native');
const { invalidArgType } = require('../internal/errors.js');
const { handleUncaught } = require('../process/lifecycle.js');
const { listen } = require('./engine-hook.js');

/** @typedef {'init' | 'before' | 'after' | 'settled'} Kind */
/** @typedef {(promise: Promise<unknown>, parent?: Promise<unknown>) => void} Hook */

/** @type {Record<Kind, { hook: Hook }[]>} */
const hooks = { init: [], before: [], after: [], settled: [] };

/** @param {Kind} kind @returns {Hook} */
const emitter = (kind) => (promise, parent) => {
  const errors = [];
  for (const { hook } of hooks[kind]) {
    try {
      if (kind === 'init') hook(promise, parent);
      else hook(promise);
    } catch (error) {
      errors.push(error);
    }
  }
  for (const error of errors) handleUncaught(error, placeOf(error), 'uncaughtException');
};

/** @param {Kind} kind @param {{ hook: Hook }[]} list */
function replace(kind, list) {
  hooks[kind] = list;
  listen(
    { [kind]: emitter(kind) },
    Object.values(hooks).some((each) => each.length > 0),
  );
}

/** @param {Kind} kind @returns {(hook: Hook) => () => void} */
const adder = (kind) => (hook) => {
  if (typeof hook !== 'function' || Object(hook)[Symbol.toStringTag]?.startsWith('Async'))
    throw invalidArgType(`${kind}Hook`, 'Function', hook);
  const entry = { hook };
  replace(kind, [...hooks[kind], entry]);
  return () =>
    replace(
      kind,
      hooks[kind].filter((each) => each !== entry),
    );
};

/** @param {Partial<Record<Kind, Hook>>} [given] */
function createHook(given = {}) {
  const kinds = /** @type {Kind[]} */ (Object.keys(hooks));
  const stops = kinds.flatMap((kind) => (given[kind] ? adder(kind)(given[kind]) : []));
  return () => stops.forEach((stop) => stop());
}

module.exports = {
  createHook,
  onInit: adder('init'),
  onBefore: adder('before'),
  onAfter: adder('after'),
  onSettled: adder('settled'),
};
