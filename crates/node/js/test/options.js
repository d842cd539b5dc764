'use strict';
// The arguments of `test` and `describe`, each of which may be left out.

const { callSites } = require('../internal/call-sites.js');
const { validateAbortSignal, validateInteger, validateNumber } = require('../internal/validate.js');

/**
 * @typedef {object} Options
 * @property {number} [concurrency]
 * @property {unknown} [expectFailure]
 * @property {boolean} [only]
 * @property {number} [plan]
 * @property {{ aborted: boolean, reason: unknown, addEventListener: Function, removeEventListener: Function }} [signal]
 * @property {string | boolean} [skip]
 * @property {string[]} [tags]
 * @property {number} [timeout]
 * @property {string | boolean} [todo]
 */
/** @typedef {{ name: string, options: Options, body: Function | undefined }} Declaration */

/** @param {any[]} given @param {object} [fixed] @returns {Declaration} */
function parseDeclaration(given, fixed) {
  const body = given.find((each) => typeof each === 'function');
  const options = { ...given.find((each) => typeof each === 'object' && each !== null), ...fixed };
  if (typeof options.concurrency === 'boolean') options.concurrency = options.concurrency ? Infinity : 1;
  else if (options.concurrency != null) validateInteger(options.concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
  if (options.timeout != null && options.timeout !== Infinity)
    validateNumber(options.timeout, 'options.timeout', 0, 2 ** 31 - 1);
  validateAbortSignal(options.signal, 'options.signal');
  return { name: (typeof given[0] === 'string' && given[0]) || body?.name || '<anonymous>', options, body };
}

/** As in `app.test.js:4:1`. */
function placeOfCaller() {
  const [site] = callSites(1);
  const file = site
    ?.getFileName()
    ?.replace(/^file:\/\//, '')
    .replace(`${require('../process.native').cwd()}/`, '');
  return site && `${file}:${site.getLineNumber()}:${site.getColumnNumber()}`;
}

module.exports = { parseDeclaration, placeOfCaller };
