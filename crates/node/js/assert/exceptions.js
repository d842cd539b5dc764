'use strict';
// Checks what a function threw, or a promise was rejected with, against what the program expected.

const { inspect } = require('#web/inspect.js');
const { apply } = require('#web/intrinsics.js');
const { kindOf } = require('#web/values.native');
const { isDeepEqual } = require('../internal/deep-equal.js');
const { invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { AssertionError } = require('./assertion-error.js');
const { describeComparison } = require('./comparison-message.js');
const { ambiguous, explained } = require('./failure.js');

/** @typedef {import('./assertion-error.js').Failure} Failure */
/** @typedef {{ error: any } | undefined} Outcome Undefined if nothing was thrown. */

const EXPECTATION_TYPES = ['Object', 'Error', 'Function', 'RegExp'];

/** @type {(value: unknown) => value is RegExp} */
const isRegExp = (value) => kindOf(value) === 'RegExp';

/** @param {Function} fn */
const isErrorClass = (fn) => Object.prototype.isPrototypeOf.call(Error, fn);

/** Holds just the properties that were asked for. Its name appears in the diff. */
class Comparison {}

/**
 * @param {any} actual
 * @param {any} expected
 * @returns {(() => string) | undefined}
 */
function propertyMismatch(actual, expected) {
  if (typeof actual !== 'object' || actual === null)
    return () => describeComparison('deepStrictEqual', actual, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  /** @param {string} key */
  const fitsPattern = (key) =>
    typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].exec(actual[key]) !== null;
  if (keys.every((key) => fitsPattern(key) || (key in actual && isDeepEqual(actual[key], expected[key], 'strict'))))
    return undefined;
  /** @param {any} source */
  const excerpt = (source) => {
    const entries = keys
      .filter((key) => key in source)
      .map((key) => [key, fitsPattern(key) ? actual[key] : source[key]]);
    return Object.assign(new Comparison(), Object.fromEntries(entries));
  };
  return () => describeComparison('deepStrictEqual', excerpt(actual), excerpt(expected));
}

/**
 * @param {unknown} actual
 * @param {Function} Class
 */
function describeWrongClass(actual, Class) {
  const start = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!(actual instanceof Error)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === Class.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/**
 * @param {unknown} actual
 * @param {any} expected A pattern, an object of properties, a class or a validating function.
 * @returns {(() => string) | undefined} Describes the mismatch, if there is one.
 */
function mismatch(actual, expected) {
  if (isRegExp(expected)) {
    const text = String(actual);
    if (expected.exec(text) !== null) return undefined;
    return () => `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(text)}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return () => describeWrongClass(actual, expected);
  const verdict = apply(expected, {}, [actual]);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ''}validation function`;
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  return () => `${subject} is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/**
 * A lone string is the assertion's message. If it equals the error's, the program surely meant it as an expectation.
 * @param {unknown} error
 * @param {string} message
 */
function refuseMessageAsExpectation(error, message) {
  if (error === message) throw ambiguous('error/message', `The error "${message}" is identical to the message.`);
  if (typeof error === 'object' && error !== null && Reflect.get(error, 'message') === message) {
    throw ambiguous('error/message', `The error message "${message}" is identical to the message.`);
  }
}

/**
 * @param {'throws' | 'rejects'} operator
 * @param {Outcome} outcome
 * @param {any[]} args
 */
function expectError(operator, outcome, args) {
  let [expected, message] = args;
  if (typeof expected === 'string' && args.length === 1) {
    refuseMessageAsExpectation(outcome?.error, expected);
    [expected, message] = [undefined, expected];
  } else if (expected !== undefined && typeof expected !== 'object' && typeof expected !== 'function') {
    throw invalidArgType('error', EXPECTATION_TYPES, expected);
  }
  if (outcome === undefined) {
    const event = operator === 'throws' ? 'exception' : 'rejection';
    const missing = `Missing expected ${event}${expected?.name ? ` (${expected.name})` : ''}`;
    throw new AssertionError({ expected, operator, message: message ? `${missing}: ${message}` : `${missing}.` });
  }
  const explain = expected ? mismatch(outcome.error, expected) : undefined;
  if (explain === undefined) return;
  throw message instanceof Error ? message : explained({ actual: outcome.error, expected, operator, message }, explain);
}

/**
 * Errors of another kind than the one named pass through unchanged.
 * @param {'doesNotThrow' | 'doesNotReject'} operator
 * @param {Outcome} outcome
 * @param {any[]} args
 */
function expectNoError(operator, outcome, args) {
  if (outcome === undefined) return;
  const { error } = outcome;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && typeof expected !== 'function' && !isRegExp(expected))
    throw invalidArgType('expected', ['Function', 'RegExp'], expected);
  if (expected && mismatch(error, expected)) throw error;
  const event = operator === 'doesNotThrow' ? 'exception' : 'rejection';
  const unwanted = `Got unwanted ${event}${message ? `: ${message}` : '.'}`;
  throw new AssertionError({
    actual: error,
    expected,
    operator,
    message: `${unwanted}\nActual message: "${error?.message}"`,
  });
}

module.exports = { expectError, expectNoError };
