'use strict';
// `toLocaleString` of arrays and typed arrays.

const { apply } = Reflect;
const { at } = Uint8Array.prototype;
const typedLength = /** @type {() => number} */ (
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), 'length')?.get
);

/** The arrays that are being joined. One that holds itself is empty there, as in V8. */
const joining = new Set();

/**
 * @param {ArrayLike<any>} array
 * @param {number} length
 * @param {unknown} locales
 * @param {unknown} options
 */
function join(array, length, locales, options) {
  if (joining.has(array)) return '';
  joining.add(array);
  try {
    let text = '';
    for (let index = 0; index < length; index++) {
      const element = array[index];
      if (index > 0) text += ',';
      if (element !== undefined && element !== null) text += `${element.toLocaleString(locales, options)}`;
    }
    return text;
  } finally {
    joining.delete(array);
  }
}

/**
 * @param {unknown} receiver
 * @param {unknown} locales
 * @param {unknown} options
 */
function arrayToLocaleString(receiver, locales, options) {
  if (receiver === undefined || receiver === null) throw new TypeError('Cannot convert undefined or null to object');
  const array = Object(receiver);
  const length = Math.trunc(+array.length);
  if (length >= 2 ** 32) throw new TypeError('Invalid array length');
  return join(array, length, locales, options);
}

/**
 * @param {any} array
 * @param {unknown} locales
 * @param {unknown} options
 */
function typedArrayToLocaleString(array, locales, options) {
  // `at` throws for any other receiver, and for a detached buffer.
  apply(at, array, [0]);
  return join(array, apply(typedLength, array, []), locales, options);
}

module.exports = { arrayToLocaleString, typedArrayToLocaleString };
