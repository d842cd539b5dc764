'use strict';
// `node:assert`. The code that describes a failure loads only when an assertion fails.

const { kindOf } = require('#web/values.native');
const { AssertionError } = require('./assert/assertion-error.js');
const { validateFunction } = require('./internal/validate.js');

/** @typedef {(actual: any, expected: any) => boolean} Relation */
/** @typedef {import('./assert/exceptions.js').Outcome} Outcome */

const errors = () => require('./internal/errors.js');
const exceptions = () => require('./assert/exceptions.js');
const failure = () => require('./assert/failure.js');
/** @param {unknown} value */
const inspect = (value) => require('#web/inspect.js').inspect(value);

/** @param {unknown[]} args */
function expectTruthy(args) {
  const [actual, ...messageArgs] = args;
  if (actual) return;
  const explain = () => {
    if (args.length === 0) return 'No value argument passed to `assert.ok()`';
    const call = require('./assert/call-source.js').currentCallSource();
    return call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : `${inspect(actual)} == true`;
  };
  throw failure().failureOf(
    { actual, expected: true, operator: '==' },
    (messageArgs[0] ?? null) === null ? [] : messageArgs,
    explain,
  );
}

/** @param {...unknown} args */
function ok(...args) {
  expectTruthy(args);
}

/** @param {...unknown} args */
function strict(...args) {
  expectTruthy(args);
}

/** @param {unknown} [message] */
function fail(message) {
  if (message instanceof Error) throw message;
  throw failure().explained({ message, operator: 'fail' }, () => 'Failed');
}

/**
 * @param {string} name
 * @param {Relation} relation
 * @param {boolean} shouldHold
 */
function comparison(name, relation, shouldHold, operator = name) {
  /** @param {unknown[]} args */
  const compare = (...args) => {
    if (args.length < 2) throw errors().missingArgs('actual', 'expected');
    const [actual, expected] = args;
    if (relation(actual, expected) !== shouldHold)
      throw failure().failureOf({ actual, expected, operator }, args.slice(2));
  };
  return Object.defineProperties(compare, { name: { value: name }, length: { value: 2 } });
}

/** @type {Relation} */
const looselyEqual = (actual, expected) => actual == expected || Object.is(actual, expected);

/**
 * @param {import('./internal/deep-equal.js').Mode} mode
 * @returns {Relation}
 */
const deeplyEqual = (mode) => (actual, expected) =>
  require('./internal/deep-equal.js').isDeepEqual(actual, expected, mode);

/**
 * @param {'match' | 'doesNotMatch'} operator
 * @param {unknown} actual
 * @param {RegExp} expected
 * @param {unknown[]} messageArgs
 */
function testPattern(operator, actual, expected, messageArgs) {
  if (kindOf(expected) !== 'RegExp') throw errors().invalidArgType('regexp', 'RegExp', expected);
  if (typeof actual === 'string' && (expected.exec(actual) !== null) === (operator === 'match')) return;
  throw failure().failureOf({ actual, expected, operator }, messageArgs, () => {
    if (typeof actual !== 'string')
      return `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
    const verdict = operator === 'match' ? 'did not match' : 'was expected to not match';
    return `The input ${verdict} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`;
  });
}

/**
 * @param {() => unknown} fn
 * @returns {Outcome}
 */
function outcomeOfCall(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @param {any} value */
function isPromiseLike(value) {
  return (
    kindOf(value) === 'Promise' ||
    (typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function')
  );
}

/**
 * With its caller's `await`, this makes the two microtasks that Node takes.
 * @param {unknown} source A promise, or a function that returns one.
 * @returns {Promise<Outcome>}
 */
async function outcomeOfPromise(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromiseLike(promise)) {
    const { codedError, describeReceived, invalidArgType } = errors();
    if (typeof source !== 'function') throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const expectation = 'Expected instance of Promise to be returned from the "promiseFn" function';
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', `${expectation} but got ${describeReceived(promise)}.`);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @param {any} error */
function ifError(error) {
  if (error === null || error === undefined) return;
  const hasMessage = typeof error === 'object' && typeof error.message === 'string';
  const description = hasMessage ? error.message || error.constructor?.name : inspect(error);
  throw new AssertionError({
    actual: error,
    expected: null,
    operator: 'ifError',
    message: `ifError got unwanted exception: ${description}`,
  });
}

const methods = {
  ok,
  fail,
  equal: comparison('equal', looselyEqual, true, '=='),
  notEqual: comparison('notEqual', looselyEqual, false, '!='),
  deepEqual: comparison('deepEqual', deeplyEqual('loose'), true),
  notDeepEqual: comparison('notDeepEqual', deeplyEqual('loose'), false),
  deepStrictEqual: comparison('deepStrictEqual', deeplyEqual('strict'), true),
  notDeepStrictEqual: comparison('notDeepStrictEqual', deeplyEqual('strict'), false),
  strictEqual: comparison('strictEqual', Object.is, true),
  notStrictEqual: comparison('notStrictEqual', Object.is, false),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deeplyEqual('partial'), true),
  /** @type {(text: unknown, pattern: RegExp, ...messageArgs: unknown[]) => void} */
  match: (text, pattern, ...messageArgs) => testPattern('match', text, pattern, messageArgs),
  /** @type {(text: unknown, pattern: RegExp, ...messageArgs: unknown[]) => void} */
  doesNotMatch: (text, pattern, ...messageArgs) => testPattern('doesNotMatch', text, pattern, messageArgs),
  /** @type {(fn: () => unknown, ...args: unknown[]) => void} */
  throws: (fn, ...args) => exceptions().expectError('throws', outcomeOfCall(fn), args),
  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  rejects: async (source, ...args) => exceptions().expectError('rejects', await outcomeOfPromise(source), args),
  /** @type {(fn: () => unknown, ...args: unknown[]) => void} */
  doesNotThrow: (fn, ...args) => exceptions().expectNoError('doesNotThrow', outcomeOfCall(fn), args),
  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  doesNotReject: async (source, ...args) =>
    exceptions().expectNoError('doesNotReject', await outcomeOfPromise(source), args),
  ifError,
};

const assert = Object.assign(ok, { AssertionError }, methods, { strict });
Object.assign(strict, assert, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});

module.exports = assert;
