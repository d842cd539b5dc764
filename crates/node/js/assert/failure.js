'use strict';
// Builds what a failed assertion throws.

const { format } = require('#web/inspect/format.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { AssertionError } = require('./assertion-error.js');

/** @typedef {import('./assertion-error.js').Failure} Failure */

/**
 * @param {string} argument
 * @param {string} explanation
 */
function ambiguous(argument, explanation) {
  return codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "${argument}" argument is ambiguous. ${explanation}`);
}

/**
 * An error that is worded here unless the program gave a message.
 * @param {Failure} failure
 * @param {() => string} explain
 */
function explained(failure, explain) {
  const error = new AssertionError({ ...failure, message: failure.message || explain() });
  error.generatedMessage = !failure.message;
  return error;
}

/**
 * @param {Failure} failure
 * @param {unknown[]} words What followed the compared values: nothing, a format string and its arguments, a function
 *   that returns the message, or an error to throw instead.
 * @param {() => string} [explain] The default message, if not a comparison of the two values.
 * @returns {Error}
 */
function failureOf(failure, words, explain) {
  const [first] = words;
  let message;
  if (typeof first === 'string') {
    message = format(...words);
  } else if (first instanceof Error || typeof first === 'function') {
    const given =
      first instanceof Error ? `was passed as error object "${first}"` : `with function "${first.name || 'anonymous'}"`;
    if (words.length > 1)
      return ambiguous('message', `The error message ${given} has trailing arguments that would be ignored.`);
    if (first instanceof Error) return first;
    message = callForMessage(first, failure);
  } else if (words.length > 0) {
    return invalidArgType('message', ['string', 'function'], first);
  }
  return explain ? explained({ ...failure, message }, explain) : new AssertionError({ ...failure, message });
}

/**
 * A fault in making the message must not hide the failure.
 * @param {Function} makeMessage
 * @param {Failure} failure
 */
function callForMessage(makeMessage, { actual, expected }) {
  try {
    const message = makeMessage(actual, expected);
    return typeof message === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

module.exports = { ambiguous, explained, failureOf };
