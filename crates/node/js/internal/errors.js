'use strict';
// Errors that carry one of Node's `code`s, worded as Node words them.

const TYPE_NAME = /^(?:string|[fF]unction|number|[oO]bject|boolean|bigint|symbol)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/**
 * @param {unknown} value
 * @param {{ depth?: number }} [options]
 */
const inspect = (value, options) => require('#web/inspect.js').inspect(value, options);

/** @type {Map<Function, object>} */
const codedPrototypes = new Map();

/**
 * A prototype that inherits from `Class.prototype`, and only adds the code to `toString`.
 * @param {new (message: string) => Error} Class
 */
function codedPrototype(Class) {
  let prototype = codedPrototypes.get(Class);
  if (prototype === undefined) {
    const methods = {
      /** @this {Error & { code: string }} */
      toString() {
        return `${this.name} [${this.code}]: ${this.message}`;
      },
    };
    prototype = /** @type {object} */ (
      Object.create(Class.prototype, { toString: { value: methods.toString, writable: true, configurable: true } })
    );
    codedPrototypes.set(Class, prototype);
  }
  return prototype;
}

/**
 * @template {Error} E
 * @param {new (message: string) => E} Class
 * @param {string} code
 * @param {string} message
 * @returns {E & { code: string }}
 */
function codedError(Class, code, message) {
  const error = Object.assign(new Class(message), { code });
  const { name, stack } = error;
  if (typeof stack === 'string' && stack.startsWith(name)) error.stack = `${name} [${code}]${stack.slice(name.length)}`;
  return Object.setPrototypeOf(error, codedPrototype(Class));
}

/**
 * "a", "a or b", "a, b, or c".
 * @param {string[]} words
 */
function alternatives(words) {
  return words.length < 3 ? words.join(' or ') : `${words.slice(0, -1).join(', ')}, or ${words.at(-1)}`;
}

/** @param {string[]} expected */
function describeExpected(expected) {
  let types = expected.filter((word) => TYPE_NAME.test(word)).map((word) => word.toLowerCase());
  const classes = expected.filter((word) => !TYPE_NAME.test(word) && CLASS_NAME.test(word));
  const others = expected.filter((word) => !TYPE_NAME.test(word) && !CLASS_NAME.test(word));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((type) => type !== 'object');
    classes.push('Object');
  }
  const phrases = [];
  if (types.length > 0) phrases.push(`${types.length > 1 ? 'one of type' : 'of type'} ${alternatives(types)}`);
  if (classes.length > 0) phrases.push(`an instance of ${alternatives(classes)}`);
  if (others.length > 1) phrases.push(`one of ${alternatives(others)}`);
  if (others.length === 1) phrases.push(others[0].toLowerCase() === others[0] ? others[0] : `an ${others[0]}`);
  return phrases.join(' or ');
}

/**
 * What follows "Received" in a message about a value of the wrong type.
 * @param {unknown} value
 * @returns {string}
 */
function describeReceived(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const { constructor } = value;
    return constructor && 'name' in constructor ? `an instance of ${constructor.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string')
    return `type ${typeof value} (${require('#web/inspect/format.js').formatPrimitive(value)})`;
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string | string[]} expected
 * @param {unknown} actual
 */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeReceived(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function invalidArgValue(name, value, reason = 'is invalid') {
  const shown = inspect(value);
  const received = shown.length > 128 ? `${shown.slice(0, 128)}...` : shown;
  return codedError(
    TypeError,
    'ERR_INVALID_ARG_VALUE',
    `The ${roleOf(name)} '${name}' ${reason}. Received ${received}`,
  );
}

/**
 * @param {string} name
 * @param {string} range
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const received = isHuge ? inspect(value).replace(/\B(?=(?:\d{3})+n?$)/g, '_') : inspect(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {...string} names */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const list = quoted.length < 3 ? quoted.join(' and ') : `${quoted.slice(0, -1).join(', ')}, and ${quoted.at(-1)}`;
  return codedError(
    TypeError,
    'ERR_MISSING_ARGS',
    `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`,
  );
}

class AbortError extends Error {
  /** @param {{ cause?: unknown }} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = { AbortError, codedError, describeReceived, invalidArgType, invalidArgValue, missingArgs, outOfRange };
