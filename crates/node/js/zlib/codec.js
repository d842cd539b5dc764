'use strict';
// One zlib stream with its options checked, and the pieces in which Node hands out what it makes.

const { asBuffer, errors, isAnyArrayBuffer, MAX_LENGTH } = require('../buffer/bytes.js');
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
    const readsWindowBits = !compresses && format !== 'raw' && (options.windowBits ?? 0) === 0;
    const windowBits = readsWindowBits ? 15 : option('windowBits', compresses && format === 'gzip' ? 9 : 8, 15, 15);
    this.level = option('level', -1, 9, constants.Z_DEFAULT_LEVEL);
    const memLevel = option('memLevel', 1, 9, constants.Z_DEFAULT_MEMLEVEL);
    this.strategy = option('strategy', 0, 4, constants.Z_DEFAULT_STRATEGY);
    const dictionary = dictionaryOf(options.dictionary);
    this.chunkSize = option('chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);
    this.flush = option('flush', 0, 5, constants.Z_NO_FLUSH);
    this.finishFlush = option('finishFlush', 0, 5, constants.Z_FINISH);
    this.maxOutputLength = option('maxOutputLength', 1, MAX_LENGTH, MAX_LENGTH);
    this.rejectsJunk = options.rejectGarbageAfterEnd === true;
    this.id = native.open(
      compresses,
      format,
      [this.level, this.strategy, memLevel],
      windowBits,
      dictionary,
      this.rejectsJunk,
    );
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
  take([output, inputLeft]) {
    if (typeof output === 'string')
      return Object.assign(new Error(`${inputLeft}`), { errno: RETURN_CODES[output], code: output });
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
