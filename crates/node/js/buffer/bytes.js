'use strict';

// The class behind `Buffer`, and the checks that its parts share.

const { kindOf } = require('#web/values.native');

/** @import { Buffer } from './types.js' */

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

/**
 * Shares its prototype with `Buffer`, whose own constructor is deprecated and takes other arguments.
 * @type {{
 *   new (source?: number | ArrayLike<number> | ArrayBufferLike, offset?: number, length?: number): Buffer,
 *   prototype: Buffer,
 * }}
 */
const Bytes = /** @type {any} */ (class Bytes extends Uint8Array {});

/** A Buffer over the same memory. @param {ArrayBufferView} view */
const asBuffer = (view) => new Bytes(view.buffer, view.byteOffset, view.byteLength);

/** @param {ArrayBufferView} view @param {number} start @param {number} end Both within the view. */
const rangeOf = (view, start, end) => new Bytes(view.buffer, view.byteOffset + start, Math.max(end - start, 0));

/** @param {unknown} value @returns {value is ArrayBufferLike} */
function isAnyArrayBuffer(value) {
  const kind = typeof value === 'object' && value !== null && kindOf(value);
  return kind === 'ArrayBuffer' || kind === 'SharedArrayBuffer';
}

/** @param {unknown} value @returns {value is Uint8Array} */
const isUint8Array = (value) => ArrayBuffer.isView(value) && kindOf(value) === 'Uint8Array';

/** @param {unknown} value @returns {value is Uint8Array} Or any other typed array. */
const isTypedArray = (value) => ArrayBuffer.isView(value) && kindOf(value) !== 'DataView';

const errors = () => require('../internal/errors.js');

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (!isUint8Array(value)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {string} [name] */
function outOfBounds(name) {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = {
  Bytes,
  MAX_LENGTH,
  asBuffer,
  checkBytes,
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  isUint8Array,
  outOfBounds,
  rangeOf,
};
