'use strict';
// Reads the options of `Intl`'s classes, with V8's errors. `method` names the caller in them: 'Intl.NumberFormat'.

/** @typedef {Record<string, any>} Options */

const { stringify } = JSON;

const WIDTHS = ['long', 'short', 'narrow'];

/** @type {Options} */
const NO_OPTIONS = Object.freeze({ __proto__: null });

/** The value of a Unicode extension key, such as a calendar. */
const TYPE = /^[a-z\d]{3,8}(?:-[a-z\d]{3,8})*$/i;

/**
 * For the older classes, which take any value but null.
 * @param {unknown} options
 * @param {string} method
 * @returns {Options}
 */
function coerceOptions(options, method) {
  if (options === null) throw new TypeError(`${method} called on null or undefined`);
  return options === undefined ? NO_OPTIONS : Object(options);
}

/**
 * For the newer classes, which take only an object.
 * @param {any} options
 * @returns {Options}
 */
function requireOptions(options) {
  if (options === undefined) return NO_OPTIONS;
  if (Object(options) !== options) throw new TypeError('invalid_argument');
  return options;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string} method
 */
function outOfRange(value, name, method) {
  return new RangeError(`Value ${value} out of range for ${method} options property ${name}`);
}

/**
 * @template {string} Value
 * @template [Fallback=undefined]
 * @param {Options} options
 * @param {string} name
 * @param {readonly Value[] | undefined} allowed Undefined allows any string.
 * @param {string} method
 * @param {Fallback} [fallback]
 * @returns {Value | Fallback}
 */
function stringOption(options, name, allowed, method, fallback) {
  const given = options[name];
  if (given === undefined) return /** @type {Fallback} */ (fallback);
  const value = /** @type {Value} */ (`${given}`);
  if (allowed && !allowed.includes(value)) throw outOfRange(value, name, method);
  return value;
}

/**
 * @param {Options} options
 * @param {string} name
 */
function booleanOption(options, name) {
  const given = options[name];
  return given === undefined ? undefined : !!given;
}

/**
 * Checks a value that has been read from the option `name`, and rounds it down.
 * @template [Fallback=undefined]
 * @param {any} given
 * @param {string} name
 * @param {number} least
 * @param {number} most
 * @param {Fallback} [fallback]
 * @returns {number | Fallback}
 */
function numberOption(given, name, least, most, fallback) {
  if (given === undefined) return /** @type {Fallback} */ (fallback);
  const value = +given;
  if (!(value >= least && value <= most)) throw new RangeError(`${name} value is out of range.`);
  return Math.floor(value) + 0;
}

/**
 * An option that stands for a Unicode extension key: `calendar`, `collation` or `numberingSystem`.
 * @param {Options} options
 * @param {string} name
 * @param {string} method
 */
function typeOption(options, name, method) {
  const value = stringOption(options, name, undefined, method);
  if (value !== undefined && !TYPE.test(value)) throw new RangeError(`Invalid ${name} : ${value}`);
  return value;
}

/**
 * Both matchers choose alike in V8, so the option is only checked.
 * @param {Options} options
 * @param {string} method
 */
function checkLocaleMatcher(options, method) {
  stringOption(options, 'localeMatcher', ['lookup', 'best fit'], method);
}

/**
 * The string by which natives identify a formatter.
 * @param {Options} options
 */
function keyOf(options) {
  // Without a prototype, since a program may have put a `toJSON` on that of objects.
  return stringify({ __proto__: null, ...options });
}

/**
 * A copy for `resolvedOptions`, less the options that are undefined.
 * @param {Options} options
 */
function definedOptions(options) {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

module.exports = {
  TYPE,
  WIDTHS,
  booleanOption,
  checkLocaleMatcher,
  coerceOptions,
  definedOptions,
  keyOf,
  numberOption,
  outOfRange,
  requireOptions,
  stringOption,
  typeOption,
};
