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
 * An AssertionError with the program's message, or else with that of `explain`.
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
 * @param {unknown[]} messageArgs What followed the compared values: nothing, a format string and its arguments,
 *   a function that returns the message, or an error to throw instead.
 * @param {() => string} [explain] The default message, if not a comparison of the two values.
 * @returns {Error}
 */
function failureOf(failure, messageArgs, explain) {
  const [first] = messageArgs;
  let message;
  if (typeof first === 'string') {
    message = format(...messageArgs);
  } else if (first instanceof Error || typeof first === 'function') {
    const given =
      first instanceof Error ? `was passed as error object "${first}"` : `with function "${first.name || 'anonymous'}"`;
    if (messageArgs.length > 1)
      return ambiguous('message', `The error message ${given} has trailing arguments that would be ignored.`);
    if (first instanceof Error) return first;
    message = callForMessage(first, failure);
  } else if (messageArgs.length > 0) {
    return invalidArgType('message', ['string', 'function'], first);
  }
  return explain ? explained({ ...failure, message }, explain) : new AssertionError({ ...failure, message });
}

/**
 * An exception in the program's message function must not hide the failed assertion.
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
