'use strict';

// Unlike Node's, no Buffer here is cut from a shared pool: the pool would be copied with the heap for every run.

const native = require('./buffer.native');
const { defineLazy } = require('#web/globals.js');
const {
  Bytes,
  MAX_LENGTH,
  asBuffer,
  checkBytes,
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  outOfBounds,
  rangeOf,
} = require('./buffer/bytes.js');
const { findEncoding, requireEncoding, utf8 } = require('./buffer/encodings.js');
const { methods } = require('./buffer/methods.js');
const { numberMethods } = require('./buffer/numbers.js');
const { validateArray, validateInteger, validateNumber } = require('./internal/validate.js');

/** @import { Buffer as Instance, BufferClass, BufferStatics } from './buffer/types.js' */

const MAX_STRING_LENGTH = 2 ** 29 - 24;

let inspectMaxBytes = 50;
let hasWarnedOfConstructor = false;

/** @param {unknown} value @param {string | number} [encodingOrOffset] @param {number} [length] */
function Buffer(value, encodingOrOffset, length) {
  warnOfConstructor();
  if (typeof value !== 'number') return statics.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return allocate(value);
}

function warnOfConstructor() {
  if (hasWarnedOfConstructor) return;
  // As in Node, a call from a package gets no warning. Built-ins have no stack frames, so the first is the caller's.
  const caller = `${new Error().stack}`.split('\n')[1];
  if (caller?.includes('/node_modules/')) return;
  hasWarnedOfConstructor = true;
  require('./internal/warnings.js').emitWarning(
    'Buffer() is deprecated due to security and usability issues. ' +
      'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.',
    'DeprecationWarning',
    'DEP0005',
  );
}

/** @param {number} size */
function allocate(size) {
  validateNumber(size, 'size', 0, MAX_LENGTH);
  return new Bytes(size);
}

/** @param {string} text @param {unknown} label */
function fromText(text, label) {
  return asBuffer((label && typeof label === 'string' ? requireEncoding(label) : utf8).encode(text));
}

/** @param {ArrayBufferLike} memory @param {unknown} offset @param {unknown} length */
function overMemory(memory, offset, length) {
  const start = Number(offset) || 0;
  const available = memory.byteLength - start;
  if (available < 0) throw outOfBounds('offset');
  if (length === undefined) return new Bytes(memory, start);
  if (Number(length) > available) throw outOfBounds('length');
  return new Bytes(memory, start, Math.max(Number(length) || 0, 0));
}

/**
 * @param {Record<PropertyKey, any>} object @param {string | number | null} [encodingOrOffset] @param {number} [length]
 * @returns {Instance | undefined}
 */
function fromObject(object, encodingOrOffset, length) {
  if (isAnyArrayBuffer(object)) return overMemory(object, encodingOrOffset, length);
  const unwrapped = object.valueOf?.();
  if (
    unwrapped !== object &&
    (typeof unwrapped === 'string' || (typeof unwrapped === 'object' && unwrapped !== null))
  ) {
    return statics.from(unwrapped, encodingOrOffset, length);
  }
  if (object.length !== undefined || isAnyArrayBuffer(object.buffer)) {
    const copy = new Bytes(typeof object.length === 'number' && object.length > 0 ? object.length : 0);
    if (copy.length > 0) copy.set(/** @type {ArrayLike<number>} */ (object));
    return copy;
  }
  if (object.type === 'Buffer' && Array.isArray(object.data)) return new Bytes(object.data);
  const primitive = object[Symbol.toPrimitive]?.('string');
  return typeof primitive === 'string' ? fromText(primitive, encodingOrOffset) : undefined;
}

/** @type {BufferStatics} */
const statics = {
  poolSize: 64 * 1024,

  from(value, encodingOrOffset, length) {
    if (typeof value === 'string') return fromText(value, encodingOrOffset);
    const buffer = typeof value === 'object' && value !== null && fromObject(value, encodingOrOffset, length);
    if (buffer) return buffer;
    throw errors().invalidArgType(
      'first argument',
      ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'],
      value,
    );
  },

  copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
    if (!isTypedArray(view)) throw errors().invalidArgType('view', 'TypedArray', view);
    validateInteger(offset, 'offset', 0);
    validateInteger(length, 'length', 0);
    return new Bytes(asBuffer(view.subarray(offset, offset + length)));
  },

  of: (...bytes) => new Bytes(bytes),

  alloc(size, fill, encoding) {
    const buffer = allocate(size);
    return fill === undefined || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },

  allocUnsafe: (size) => allocate(size),
  allocUnsafeSlow: (size) => allocate(size),

  /** @returns {value is Instance} */
  isBuffer: (value) => value instanceof Bytes,

  compare(left, right) {
    checkBytes(left, 'buf1');
    checkBytes(right, 'buf2');
    return native.compare(left, right);
  },

  isEncoding: (label) => typeof label === 'string' && findEncoding(label) !== undefined,

  concat(list, length) {
    validateArray(list, 'list');
    if (list.length === 0) return new Bytes();
    if (length !== undefined) validateInteger(length, 'length', 0);
    for (let i = 0; i < list.length; i++) checkBytes(list[i], `list[${i}]`);
    const joined = new Bytes(length ?? list.reduce((total, part) => total + part.length, 0));
    let at = 0;
    for (const part of list) {
      const count = Math.min(part.length, joined.length - at);
      joined.set(count < part.length ? rangeOf(part, 0, count) : part, at);
      at += count;
    }
    return joined;
  },

  byteLength(value, label) {
    if (typeof value === 'string') return (findEncoding(label) ?? utf8).byteLength(value);
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
};

/** @this {Uint8Array} @param {number} _depth @param {object} [options] */
function inspect(_depth, options) {
  return require('./buffer/inspect.js').describeBuffer(this, inspectMaxBytes, options);
}

Object.assign(Object.setPrototypeOf(Buffer, Uint8Array), statics, { prototype: Bytes.prototype });
Object.defineProperty(Buffer, Symbol.species, { get: () => Bytes, configurable: true });
Object.assign(Bytes.prototype, numberMethods, methods, {
  constructor: Buffer,
  inspect,
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
});
for (const [alias, name] of [
  ['parent', 'buffer'],
  ['offset', 'byteOffset'],
]) {
  Object.defineProperty(Bytes.prototype, alias, {
    enumerable: true,
    get() {
      return this instanceof Bytes ? Reflect.get(this, name) : undefined;
    },
  });
}

/** @param {unknown} input */
function bytesOfInput(input) {
  if (isTypedArray(input)) return asBuffer(input);
  if (isAnyArrayBuffer(input)) return new Bytes(input);
  throw errors().invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

/** @param {Uint8Array} source @param {string} fromLabel @param {string} toLabel */
function transcode(source, fromLabel, toLabel) {
  checkBytes(source, 'source');
  if (source.length === 0) return new Bytes();
  const [from, to] = [findEncoding(fromLabel), findEncoding(toLabel)];
  if (!from || !to || /base64|hex/.test(from.name + to.name)) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    throw Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno: 1 });
  }
  const text = from.decode(source);
  if (to.name === 'ascii') return asBuffer(to.encode(text.replace(/\P{ASCII}/gu, '?')));
  return asBuffer(to.encode(to.name === 'latin1' ? text.replace(/[\u{100}-\u{10ffff}]/gu, '?') : text));
}

module.exports = {
  Buffer: /** @type {BufferClass} */ (/** @type {unknown} */ (Buffer)),
  transcode,
  isUtf8: (/** @type {unknown} */ input) => native.isUtf8(bytesOfInput(input)),
  isAscii: (/** @type {unknown} */ input) => native.isAscii(bytesOfInput(input)),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    validateNumber(count, 'INSPECT_MAX_BYTES', 0);
    inspectMaxBytes = count;
  },
};
for (const name of /** @type {const} */ (['atob', 'btoa']))
  defineLazy(module.exports, name, () => require('#web/encoding.js')[name], true);
for (const name of /** @type {const} */ (['Blob', 'File']))
  defineLazy(module.exports, name, () => require('#web/blob.js')[name], true);
