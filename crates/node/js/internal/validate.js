'use strict';
// Argument checks that throw Node's errors. The errors load only when a check fails.

const errors = () => require('./errors.js');

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateFunction(value, name) {
  if (typeof value !== 'function') throw errors().invalidArgType(name, 'function', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateString(value, name) {
  if (typeof value !== 'string') throw errors().invalidArgType(name, 'string', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [min]
 * @param {number} [max]
 */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw errors().outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (!Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw errors().outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateBoolean(value, name) {
  if (typeof value !== 'boolean') throw errors().invalidArgType(name, 'boolean', value);
}

/**
 * Refuses null, arrays and functions.
 * @param {unknown} value
 * @param {string} name
 */
function validateObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw errors().invalidArgType(name, 'object', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/**
 * Accepts undefined, since a signal is always optional.
 * @param {unknown} value
 * @param {string} name
 */
function validateAbortSignal(value, name) {
  if (value === undefined || (typeof value === 'object' && value !== null && 'aborted' in value)) return;
  throw errors().invalidArgType(name, 'AbortSignal', value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {unknown[]} allowed
 */
function validateOneOf(value, name, allowed) {
  if (allowed.includes(value)) return;
  const list = allowed.map((each) => (typeof each === 'string' ? `'${each}'` : String(each))).join(', ');
  throw errors().invalidArgValue(name, value, `must be one of: ${list}`);
}

module.exports = {
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
};
