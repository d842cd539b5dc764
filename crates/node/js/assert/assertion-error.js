'use strict';

const { validateObject } = require('../internal/validate.js');

/**
 * @typedef {object} Failure
 * @property {unknown} [message]
 * @property {unknown} [actual]
 * @property {unknown} [expected]
 * @property {string} [operator]
 * @property {Function} [stackStartFn]
 */

const MAX_LINES_SHOWN = 10;
const LONGEST_LINE_SHOWN = 512;

/** @param {unknown} value */
function shorten(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MAX_LINES_SHOWN + 1);
  if (lines.length > MAX_LINES_SHOWN) return `${lines.slice(0, MAX_LINES_SHOWN).join('\n')}\n...`;
  return value.length > LONGEST_LINE_SHOWN ? `${value.slice(LONGEST_LINE_SHOWN)}...` : value;
}

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn } = options;
    const custom = message === undefined || message === null ? undefined : String(message);
    super(require('./comparison-message.js').describeComparison(operator, actual, expected, custom));
    this.generatedMessage = !message;
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    this.code = 'ERR_ASSERTION';
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    this.diff = 'simple';
    if (stackStartFn) Error.captureStackTrace(this, stackStartFn);
    // The stack's first line is made when it is first read, and must show the name with its code.
    void this.stack;
    this.name = 'AssertionError';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /**
   * The message shows both values already, so the properties are shortened here.
   * @param {number} _depth
   * @param {import('#web/inspect/index.js').InspectOptions} options
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { actual, expected } = this;
    Object.assign(this, { actual: shorten(actual), expected: shorten(expected) });
    try {
      return require('#web/inspect.js').inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

module.exports = { AssertionError };
