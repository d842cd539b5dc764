'use strict';
// What the DOM's interfaces share beyond `#web/webidl.js`.

const { defineInterface, failure, requireInternal, typeError } = require('#web/webidl.js');

/**
 * @param {string} name
 * @param {string} member `'Class.method'`
 * @param {string} problem
 */
function domError(name, member, problem) {
  return domException(name, failure(member, problem));
}

/**
 * @param {string} name
 * @param {string} message
 */
function domException(name, message) {
  const { DOMException } = require('#web/dom-exception.js');
  return new DOMException(message, name);
}

/** @returns {never} for a member that is called on an object of another interface */
function illegalInvocation() {
  throw new TypeError('Illegal invocation');
}

/** @param {unknown} callback The first argument of `member`. @param {string} member */
function requireCallback(callback, member) {
  if (typeof callback !== 'function') throw typeError(member, "parameter 1 is not of type 'Function'.");
}

/**
 * Copies the members of mixins onto an interface.
 * @param {Function} Class
 * @param {...object} mixins
 */
function include(Class, ...mixins) {
  for (const mixin of mixins) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin));
}

/**
 * An interface that only holds values, which its constructor takes after the internal key.
 * @param {string} name
 * @param {string} fields Separated by spaces.
 * @returns {new (key: symbol, values: unknown[]) => object}
 */
function defineRecord(name, fields) {
  /** @type {WeakMap<object, unknown[]>} */
  const records = new WeakMap();
  const Class = class {
    /** @param {symbol} key @param {unknown[]} values */
    constructor(key, values) {
      requireInternal(key, name);
      records.set(this, values);
    }
  };
  for (const [index, field] of fields.split(' ').entries()) {
    Object.defineProperty(Class.prototype, field, {
      get() {
        return records.get(this)?.[index];
      },
      configurable: true,
    });
  }
  defineInterface(Object.defineProperty(Class, 'name', { value: name }), { shown: fields.split(' ') });
  return Class;
}

/**
 * @param {unknown} value
 * @param {readonly string[]} keywords
 * @param {string} type
 * @param {string} member
 * @param {string} [place] Where in a dictionary it was, as in `'box' property from 'ResizeObserverOptions'`.
 */
function toKeyword(value, keywords, type, member, place = undefined) {
  const word = `${value}`;
  if (keywords.includes(word)) return word;
  const problem = `The provided value '${word}' is not a valid enum value of type ${type}.`;
  throw typeError(member, place ? `Failed to read the ${place}: ${problem}` : problem);
}

/**
 * https://webidl.spec.whatwg.org/#EnforceRange
 * @param {any} value
 * @param {'unsigned long' | 'unsigned long long'} type
 * @param {string} member
 */
function toWhole(value, type, member) {
  const number = Math.trunc(+value) + 0;
  if (number >= 0 && number < 2 ** (type === 'unsigned long' ? 32 : 53)) return number;
  if (Number.isFinite(number)) throw typeError(member, `Value is outside the '${type}' value range.`);
  throw typeError(member, `Value is${Number.isNaN(number) ? '' : ' infinite and'} not of type '${type}'.`);
}

/**
 * Converts to a string, for the members that take null to mean the empty string.
 * @param {unknown} value
 */
function toText(value) {
  return value === null ? '' : `${value}`;
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function splitTokens(text) {
  return text.match(/[^\t\n\f\r ]+/g) ?? [];
}

/** @param {string} text */
function collapseWhitespace(text) {
  return splitTokens(text).join(' ');
}

/** @param {string} text */
function asciiLowerCase(text) {
  const lower = text.toLowerCase();
  return lower === text ? text : text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** https://drafts.csswg.org/cssom/#serialize-an-identifier @param {string} text */
function escapeIdentifier(text) {
  if (text === '-') return '\\-';
  return text.replace(/(?<=^-?)\d|[^\w\x80-\uffff-]/g, (character) => {
    const code = character.charCodeAt(0);
    if (code === 0) return '\ufffd';
    return code < 32 || code === 127 || /\d/.test(character) ? `\\${code.toString(16)} ` : `\\${character}`;
  });
}

module.exports = {
  asciiLowerCase,
  collapseWhitespace,
  defineRecord,
  domError,
  domException,
  escapeIdentifier,
  illegalInvocation,
  include,
  requireCallback,
  splitTokens,
  toKeyword,
  toText,
  toWhole,
};
