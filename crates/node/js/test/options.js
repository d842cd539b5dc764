'use strict';
// The arguments of `test` and `describe`, each of which may be left out.

const { callSites } = require('../internal/call-sites.js');
const { invalidArgValue } = require('../internal/errors.js');
const { validateAbortSignal, validateInteger, validateNumber } = require('../internal/validate.js');

/**
 * @typedef {object} Options
 * @property {number} [concurrency]
 * @property {unknown} [expectFailure]
 * @property {string} [name]
 * @property {Function} [fn]
 * @property {boolean} [only]
 * @property {Place} [place]
 * @property {number} [plan]
 * @property {{ aborted: boolean, reason: unknown, addEventListener: Function, removeEventListener: Function }} [signal]
 * @property {string | boolean} [skip]
 * @property {string[]} [tags]
 * @property {number} [timeout]
 * @property {string | boolean} [todo]
 */
/** @typedef {{ label?: string, match?: any }} ExpectedFailure */
/** @typedef {{ name: string, options: Options, body: Function | undefined }} Declaration */

/** @param {any[]} given @param {object} [fixed] @returns {Declaration} */
function parseDeclaration(given, fixed) {
  const options = { ...given.find((each) => typeof each === 'object' && each !== null), ...fixed };
  const body = typeof options.fn === 'function' ? options.fn : given.find((each) => typeof each === 'function');
  if (typeof options.concurrency === 'boolean') options.concurrency = options.concurrency ? Infinity : 1;
  else if (options.concurrency != null) validateInteger(options.concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
  validateWaiting(options);
  const name = options.name ?? given[0];
  return { name: (typeof name === 'string' && name) || body?.name || '<anonymous>', options, body };
}

/** Checks the options that tests and hooks have in common. @param {Options} options */
function validateWaiting({ timeout, signal }) {
  if (timeout != null && timeout !== Infinity) validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
  validateAbortSignal(signal, 'options.signal');
}

/** Reads `skip` or `todo`: its reason, true if it has none, or false if it is not set. @param {unknown} given */
const parseDirective = (given) => (typeof given === 'string' && given) || (given !== undefined && given !== false);

/** @param {any} given @returns {ExpectedFailure | undefined} */
function parseExpectFailure(given) {
  if (given === undefined || given === false) return undefined;
  if (typeof given === 'string') return { label: given };
  if (typeof given === 'function' || given instanceof RegExp) return { match: given };
  if (typeof given !== 'object') return {};
  const keys = Object.keys(given);
  if (keys.length === 0) throw invalidArgValue('options.expectFailure', given, 'must not be an empty object');
  return keys.every((key) => key === 'match' || key === 'label') ? given : { match: given };
}

/** @typedef {{ line?: number, column?: number, file?: string }} Place */

/** @returns {Place | undefined} */
function placeOfCaller() {
  const [site] = callSites(1);
  const file = site?.getFileName()?.replace(/^file:\/\//, '');
  return site && { line: site.getLineNumber(), column: site.getColumnNumber(), file };
}

/** As in `app.test.js:4:1`. @param {Place} [place] */
const shortPlace = ({ file, line, column } = {}) =>
  `${file?.replace(`${require('../process.native').cwd()}/`, '')}:${line}:${column}`;

module.exports = { parseDeclaration, parseDirective, parseExpectFailure, placeOfCaller, shortPlace, validateWaiting };
