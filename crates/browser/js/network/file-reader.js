'use strict';
// https://w3c.github.io/FileAPI/#APIASynch

const { blobContents } = require('#web/blob.js');
const { latin1ToBase64 } = require('#web/encoding.native');
const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { defineInterface, requireArguments, typeError } = require('#web/webidl.js');
const { domError, domException } = require('../base/idl.js');
const { receive } = require('../server.native');
const { PROGRESS_TYPES, fireProgress } = require('./progress.js');
const { charsetOf, decodeAs } = require('./text.js');

/** @typedef {{ bytes: Uint8Array, type: string }} Contents */

const [EMPTY, LOADING, DONE] = [0, 1, 2];
/** Few enough to be the arguments of one call. */
const BYTES_AT_ONCE = 8192;

/** @param {Uint8Array} bytes */
function toBinaryString(bytes) {
  let text = '';
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    text += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return text;
}

/** @type {Record<string, (contents: Contents, label?: string) => string | ArrayBufferLike>} */
const FORMATS = {
  readAsArrayBuffer: ({ bytes }) => bytes.slice().buffer,
  readAsBinaryString: ({ bytes }) => toBinaryString(bytes),
  readAsDataURL: ({ bytes, type }) =>
    `data:${type || 'application/octet-stream'};base64,${latin1ToBase64(toBinaryString(bytes))}`,
  readAsText: ({ bytes, type }, label) => decodeAs(bytes, label === undefined ? label : `${label}`, charsetOf(type)),
};

/**
 * Gives a class a method for each format.
 * @template {object} T
 * @param {{ name: string, prototype: T }} Class
 * @param {(reader: T, size: number, convert: () => string | ArrayBufferLike, member: string) => unknown} read
 */
function defineFormats(Class, read) {
  for (const [name, format] of Object.entries(FORMATS)) {
    const member = `${Class.name}.${name}`;
    Object.assign(Class.prototype, {
      /**
       * @this {T}
       * @param {unknown} blob
       * @param {string} [label]
       */
      [name](blob, label = undefined) {
        requireArguments(arguments.length, 1, member);
        const contents = blobContents(blob);
        if (!contents) throw typeError(member, "parameter 1 is not of type 'Blob'.");
        return read(this, contents.bytes.length, () => format(contents, label), member);
      },
    });
  }
}

class FileReader extends EventTarget {
  #state = EMPTY;
  /** @type {string | ArrayBufferLike | null} */
  #result = null;
  /** @type {unknown} */
  #error = null;
  /** Tells the tasks of one read from those of a read that was aborted. */
  #serial = 0;

  static {
    defineFormats(this, (reader, size, convert, member) => reader.#read(size, convert, member));
  }

  get readyState() {
    return this.#state;
  }

  get result() {
    return this.#result;
  }

  get error() {
    return this.#error;
  }

  /**
   * @param {number} size
   * @param {() => string | ArrayBufferLike} convert
   * @param {string} member
   */
  #read(size, convert, member) {
    if (this.#state === LOADING) {
      throw domError('InvalidStateError', member, 'The object is already busy reading Blobs.');
    }
    this.#state = LOADING;
    this.#result = this.#error = null;
    const serial = ++this.#serial;
    const onEnd = () => {
      if (serial === this.#serial && size) fireProgress(this, 'progress', size, size);
      if (serial !== this.#serial) return;
      this.#result = convert();
      this.#end('load', size, size);
    };
    receive('blob', 0, () => {
      if (serial !== this.#serial) return;
      fireProgress(this, 'loadstart', 0, size);
      receive('blob', 0, onEnd);
    });
  }

  /**
   * @param {'load' | 'abort'} type
   * @param {number} loaded
   * @param {number} [total]
   */
  #end(type, loaded, total = undefined) {
    this.#state = DONE;
    fireProgress(this, type, loaded, total);
    // A listener may have begun another read.
    if (this.#state === DONE) fireProgress(this, 'loadend', loaded, total);
  }

  abort() {
    if (this.#state !== LOADING) return;
    this.#serial++;
    this.#error = domException('AbortError', 'An ongoing operation was aborted, typically with a call to abort().');
    this.#end('abort', 0);
  }
}

defineInterface(FileReader, { constants: { EMPTY, LOADING, DONE } });
defineEventHandlers(FileReader.prototype, PROGRESS_TYPES);

// oxlint-disable-next-line no-extraneous-class -- its methods come from the table of formats
class FileReaderSync {}

defineFormats(FileReaderSync, (reader, size, convert) => convert());
defineInterface(FileReaderSync);

module.exports = { FileReader, FileReaderSync };
