'use strict';
// https://w3c.github.io/FileAPI/#blob-section

const { concatBytes, viewBytes } = require('./bytes.js');
const { encodeUtf8 } = require('./encoding.native');
const { afterBlobRead, readAs } = require('./reading.js');
const { defineInterface, isObject, requireArguments, toDictionary, toSequence, toUSVString } = require('./webidl.js');

/** @typedef {string | ArrayBufferLike | ArrayBufferView | Blob} BlobPart */

/** @type {(value: object) => { bytes: Uint8Array, type: string } | undefined} */
let readContents;

class Blob {
  #bytes;
  #type;

  static {
    readContents = (value) => (#bytes in value ? { bytes: value.#bytes, type: value.#type } : undefined);
  }

  /**
   * @param {Iterable<BlobPart>} [parts]
   * @param {{ type?: string }} [options]
   */
  constructor(parts = [], options = undefined) {
    this.#bytes = concatBytes(
      toSequence(parts, 'Blob').map(
        (part) => blobContents(part)?.bytes ?? viewBytes(part) ?? encodeUtf8(toUSVString(part)),
      ),
    );
    const { type = '' } = toDictionary(options, 'Blob');
    this.#type = /[^ -~]/.test(type) ? '' : `${type}`.toLowerCase();
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.#bytes.length, type = '') {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  text() {
    return this.#read(2, readAs.text);
  }

  arrayBuffer() {
    return this.#read(1, readAs.arrayBuffer);
  }

  bytes() {
    return this.#read(2, readAs.bytes);
  }

  /**
   * @template T
   * @param {number} ticks
   * @param {(bytes: Uint8Array) => T} convert
   * @returns {Promise<T>}
   */
  #read(ticks, convert) {
    return new Promise((resolve) => afterBlobRead(ticks, () => resolve(convert(this.#bytes))));
  }
}

defineInterface(Blob, { shown: ['size', 'type'] });

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<BlobPart>} parts
   * @param {string} name
   * @param {{ type?: string, lastModified?: number }} [options]
   */
  constructor(parts, name, options = undefined) {
    requireArguments(arguments.length, 2, 'File');
    super(parts, options);
    this.#name = toUSVString(name);
    this.#lastModified = Math.trunc(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(File, { shown: ['size', 'type', 'name', 'lastModified'] });

/**
 * @param {unknown} value
 * @returns the blob's own bytes, which must not be changed, or undefined if `value` is no blob
 */
function blobContents(value) {
  return isObject(value) ? readContents(value) : undefined;
}

module.exports = { Blob, File, blobContents };
