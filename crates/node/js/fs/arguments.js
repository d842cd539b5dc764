'use strict';
// Converts a program's arguments to what the natives take, and names and bytes back again.

const { validateAbortSignal, validateInteger } = require('../internal/validate.js');

/** @import { Options } from './types.js' */

const errors = () => require('../internal/errors.js');
const buffers = () => require('../buffer.js').Buffer;

const INT32_MAX = 2 ** 31 - 1;
const UINT32_MAX = 2 ** 32 - 1;
const CURRENT_POSITION = -1;
const NO_OPTIONS = Object.freeze({});

const [WRITE_ONLY, READ_WRITE, CREATE, EXCLUSIVE, TRUNCATE, APPEND] = [1, 2, 0o100, 0o200, 0o1000, 0o2000];
/**
 * The first letter's flags. `+` adds the other direction, `x` refuses an existing file, and `s` changes nothing here.
 */
const FLAGS = { r: 0, w: WRITE_ONLY | CREATE | TRUNCATE, a: WRITE_ONLY | CREATE | APPEND };

/** @param {any} path @returns {string} */
function toPath(path, name = 'path') {
  let text = path;
  if (typeof path !== 'string') {
    if (path instanceof Uint8Array) text = toBuffer(path).toString();
    else if (path?.href && path.protocol) text = require('../url.js').fileURLToPath(path);
    else throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], path);
  }
  if (!text.includes('\0')) return text;
  throw errors().invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
}

/** @param {unknown} fd */
function toFd(fd) {
  validateInteger(fd, 'fd', 0, INT32_MAX);
  return /** @type {number} */ (fd);
}

/** @param {unknown} flags @returns {number} */
function toFlags(flags) {
  if (flags === 'r' || flags === 'w' || flags === 'a') return FLAGS[flags];
  if (flags === undefined || flags === null) return FLAGS.r;
  if (typeof flags === 'number') {
    validateInteger(flags, 'flags', -INT32_MAX - 1, INT32_MAX);
    return flags >>> 0;
  }
  if (typeof flags !== 'string' || !/^(?:[rwa]|[ra]s|s[ra]|[wa]x|x[wa])\+?$/.test(flags)) {
    throw errors().invalidArgValue('flags', flags);
  }
  const bits = FLAGS[/** @type {keyof FLAGS} */ (flags.replace(/[sx+]/g, ''))] | (flags.includes('x') ? EXCLUSIVE : 0);
  return flags.endsWith('+') ? (bits & ~WRITE_ONLY) | READ_WRITE : bits;
}

/** @param {unknown} mode @param {number} [fallback] @returns {number} */
function toMode(mode, fallback, name = 'mode') {
  if (mode === undefined && fallback !== undefined) return fallback;
  let value = mode ?? fallback;
  if (typeof value === 'string') {
    if (!/^[0-7]+$/.test(value))
      throw errors().invalidArgValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    value = Number.parseInt(value, 8);
  }
  validateInteger(value, name, 0, UINT32_MAX);
  return /** @type {number} */ (value);
}

/**
 * The three option bits of `access` and `copyFile`.
 * @param {unknown} mode
 */
function toOptionBits(mode) {
  const bits = mode ?? 0;
  if (typeof bits !== 'number')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (bits > -1 && bits < 8) return Math.trunc(bits);
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
}

/** @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/**
 * A string stands for the encoding.
 * @template {Options} [T=Options]
 * @param {unknown} given
 * @returns {T}
 */
function toOptions(given) {
  if (given === undefined || given === null || typeof given === 'function') return /** @type {T} */ (NO_OPTIONS);
  if (typeof given !== 'string' && typeof given !== 'object')
    throw errors().invalidArgType('options', ['string', 'Object'], given);
  const options = /** @type {T} */ (typeof given === 'string' ? { encoding: given } : given);
  const { encoding, signal } = options;
  if (encoding && !isUtf8(encoding) && encoding !== 'buffer' && !buffers().isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  return options;
}

/** @param {ArrayBufferView} view */
const toBytes = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** @param {Uint8Array} bytes */
const toBuffer = (bytes) => buffers().from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/**
 * UTF-8 text stays a string, which the natives take, so that writing it does not load Buffer.
 * @param {unknown} data @param {string | null | undefined} encoding @param {string} name
 * @returns {string | Uint8Array}
 */
function toData(data, encoding, name) {
  if (typeof data === 'string') return !encoding || isUtf8(encoding) ? data : buffers().from(data, encoding);
  if (ArrayBuffer.isView(data)) return toBytes(data);
  throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

/** @param {string | Uint8Array} data @returns {Uint8Array} */
const encoded = (data) => (typeof data === 'string' ? buffers().from(data) : data);

/**
 * A file's name in the encoding asked for.
 * @param {string} name
 * @param {Options} options
 * @returns {string | Uint8Array}
 */
function fromName(name, { encoding }) {
  if (!encoding || isUtf8(encoding)) return name;
  return encoding === 'buffer' ? buffers().from(name) : buffers().from(name).toString(encoding);
}

module.exports = {
  CURRENT_POSITION,
  encoded,
  fromName,
  isUtf8,
  toBuffer,
  toBytes,
  toData,
  toFd,
  toFlags,
  toMode,
  toOptionBits,
  toOptions,
  toPath,
};
