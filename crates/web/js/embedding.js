'use strict';
// The JavaScript side of a Rust program that embeds this run. Values cross as JSON.

const native = require('./embedding.native');
const { promiseThen } = require('./intrinsics.js');

const { parse, stringify } = JSON;

/**
 * @param {string} name
 * @param {number} index
 * @param {boolean} isAsync
 */
function install(name, index, isAsync) {
  /** @param {unknown[]} args */
  const call = (...args) => parse(native.call(index, stringify(args)));
  /** @param {unknown[]} args */
  const begin = (...args) =>
    new Promise((resolve, reject) =>
      native.begin(index, stringify(args), (isValue, text) =>
        isValue ? resolve(parse(text)) : reject(new Error(text)),
      ),
    );
  const value = Object.defineProperty(isAsync ? begin : call, 'name', { value: name });
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/**
 * @param {string} code
 * @param {boolean} wantsValue
 * @param {number} script
 */
function evaluate(code, wantsValue, script) {
  /** @param {unknown} error */
  const fail = (error) => native.answer(script, false, require('./inspect.js').inspect(error));
  /** @param {() => unknown} getValue */
  function conclude(getValue) {
    try {
      const value = getValue();
      if (wantsValue && value instanceof Promise) promiseThen(value, (result) => conclude(() => result), fail);
      else native.answer(script, true, (wantsValue && stringify(value)) || 'null');
    } catch (error) {
      fail(error);
    }
  }
  conclude(() => native.evaluateOnce(code));
}

module.exports = { evaluate, install };
