'use strict';
// One zlib stream with its options checked, and the pieces in which Node hands out what it makes.

const { kMaxLength } = require('../buffer.js');
const { asBuffer, errors, isAnyArrayBuffer } = require('../buffer/bytes.js');
const native = require('../zlib.native');
const { RETURN_CODES, constants } = require('./constants.js');

/** @typedef {{ compresses: boolean, format: native.Format }} Kind */
/** @typedef {Record<string, any>} Options */

/** @param {any} value @param {string} name @param {number} min @param {number} max @param {number} fallback */
function numberOr(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (!Number.isFinite(value)) throw errors().outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw errors().outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** @param {unknown} dictionary */
function dictionaryOf(dictionary) {
  if (dictionary === undefined) return undefined;
  if (ArrayBuffer.isView(dictionary)) return asBuffer(dictionary);
  if (isAnyArrayBuffer(dictionary)) return new Uint8Array(dictionary);
  throw errors().invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
}

/** In both libraries, 1 flushes and 2 finishes. */
const LIBRARIES = {
  brotli: { name: 'Brotli', lastFlush: 3, lastKey: { compress: 8, decompress: 8 } },
  zstd: { name: 'zstd', lastFlush: 2, lastKey: { compress: 402, decompress: 100 } },
};

/** @param {unknown} given @param {typeof LIBRARIES.zstd} library @param {boolean} compresses @returns {[number, number][]} */
function parametersOf(given, { name, lastKey }, compresses) {
  const parameters = new Map();
  for (const [label, value] of Object.entries(given ?? {})) {
    const key = Number(label);
    if (
      !Number.isInteger(key) ||
      key < 0 ||
      key > lastKey[compresses ? 'compress' : 'decompress'] ||
      parameters.has(key)
    ) {
      throw errors().codedError(
        RangeError,
        `ERR_${name.toUpperCase()}_INVALID_PARAM`,
        `${label} is not a valid ${name} parameter`,
      );
    }
    if (typeof value !== 'number' && typeof value !== 'boolean')
      throw errors().invalidArgType('options.params[key]', 'number', value);
    parameters.set(key, Number(value) | 0);
  }
  // Node marks a parameter that is not set with -1.
  return [...parameters].filter(([, value]) => value !== -1);
}

/** @param {unknown} size */
function pledgedSizeOf(size) {
  if (size === undefined) return undefined;
  if (typeof size !== 'number')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'pledgedSrcSize must be a number');
  if (!Number.isSafeInteger(size) || size < 0)
    throw errors().outOfRange('pledgedSrcSize', 'a non-negative safe integer', size);
  return size;
}

/** @param {string} code @param {string} message @param {number} [errno] */
function errorOf(code, message, errno = RETURN_CODES[code]) {
  const name = Object.entries(constants).find(([each, value]) => each.startsWith(code) && value === errno)?.[0] ?? code;
  return Object.assign(new Error(message), { errno, code: name.replace('BROTLI_DECODER', 'ERR_') });
}

class Codec {
  /** Pieces of output share a block of `chunkSize` bytes, and the end of a block ends a piece. */
  #usedOfBlock = 0;
  #inputLeft = 0;
  /** Bytes of input consumed so far. */
  consumed = 0;
  /** Whether the last step ran out of space. */
  hasMore = false;

  /** @param {Kind} kind @param {Options} options */
  constructor({ compresses, format }, options) {
    /** @param {string} name @param {number} min @param {number} max @param {number} fallback */
    const option = (name, min, max, fallback) => numberOr(options[name], `options.${name}`, min, max, fallback);
    const library = format === 'brotli' || format === 'zstd' ? LIBRARIES[format] : undefined;
    /** @type {Partial<native.Settings>} */
    const settings = library ? { parameters: parametersOf(options.params, library, compresses) } : {};
    if (format === 'zstd' && compresses) settings.pledgedSize = pledgedSizeOf(options.pledgedSrcSize);
    if (!library) {
      const readsWindowBits = !compresses && format !== 'raw' && (options.windowBits ?? 0) === 0;
      const windowBits = readsWindowBits ? 15 : option('windowBits', compresses && format === 'gzip' ? 9 : 8, 15, 15);
      this.level = option('level', -1, 9, constants.Z_DEFAULT_LEVEL);
      const memLevel = option('memLevel', 1, 9, constants.Z_DEFAULT_MEMLEVEL);
      this.strategy = option('strategy', 0, 4, constants.Z_DEFAULT_STRATEGY);
      settings.tuning = [this.level, this.strategy, memLevel, windowBits];
    }
    const dictionary = dictionaryOf(options.dictionary);
    this.chunkSize = option('chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);
    this.lastFlush = library?.lastFlush ?? constants.Z_BLOCK;
    this.fullFlush = library ? 1 : constants.Z_FULL_FLUSH;
    this.flush = option('flush', 0, this.lastFlush, 0);
    this.finishFlush = option('finishFlush', 0, this.lastFlush, library ? 2 : constants.Z_FINISH);
    this.maxOutputLength = option('maxOutputLength', 1, kMaxLength, kMaxLength);
    this.rejectsJunk = options.rejectGarbageAfterEnd === true;
    const id = native.open(compresses, format, { ...settings, dictionary, singleMember: this.rejectsJunk });
    if (typeof id === 'string') throw errors().codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', id);
    this.id = id;
  }

  /** Whether the compressed data has ended with input to spare. */
  get hasJunk() {
    return !this.hasMore && this.#inputLeft > 0;
  }

  /** @param {ArrayBufferView} input */
  feed(input) {
    this.#inputLeft = input.byteLength;
    native.feed(this.id, asBuffer(input));
  }

  /** @param {number} flush @param {(error: null, progress: native.Progress) => void} [done] */
  advance(flush, done) {
    return native.advance(this.id, flush, this.chunkSize - this.#usedOfBlock, done);
  }

  /** Takes in the result of `advance`. @param {native.Progress} progress */
  take([output, inputLeft, errno]) {
    if (typeof output === 'string') return errorOf(output, `${inputLeft}`, errno);
    this.consumed += this.#inputLeft - Number(inputLeft);
    this.#inputLeft = Number(inputLeft);
    this.hasMore = this.#usedOfBlock + output.length === this.chunkSize;
    this.#usedOfBlock = this.hasMore ? 0 : this.#usedOfBlock + output.length;
    if (!(this.hasJunk && this.rejectsJunk)) return asBuffer(output);
    const message = 'Trailing junk found after the end of the compressed stream';
    return errors().codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
  }

  /** @param {number} length The length of all the output so far. */
  excess(length) {
    if (length <= this.maxOutputLength) return undefined;
    const message = `Cannot create a Buffer larger than ${this.maxOutputLength} bytes`;
    return errors().codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }

  close() {
    native.close(this.id);
  }
}

module.exports = { Codec, numberOr };
