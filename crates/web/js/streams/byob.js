'use strict';
// The classes that a program sees of a byte stream.

const { defineInterface, internal, requireInternal, toDictionary, typeError } = require('../webidl.js');
const { classOf } = require('./byte-state.js');
const { invalidState } = require('./errors.js');
const { ReaderState, settling } = require('./readable-state.js');
const { adopt, attempt } = require('./promises.js');
const { defineControllerMembers, defineReaderMembers, requireOpen, toReadableState } = require('./readable.js');

/** @typedef {InstanceType<typeof import('./byte-state.js').ByteStreamState>} ByteStreamState */
/** @import { View } from './byte-state.js' */

/**
 * Web IDL's `[EnforceRange] unsigned long long`.
 * @param {unknown} value
 * @param {string} member
 */
function toCount(value, member) {
  const count = Math.trunc(/** @type {number} */ (value));
  if (count >= 0 && count <= Number.MAX_SAFE_INTEGER) return count;
  throw typeError(member, "Value is outside the 'unsigned long long' value range.");
}

/**
 * @param {View} view
 * @param {string} member
 * @param {boolean} [mayBeEmpty]
 */
function requireView(view, member, mayBeEmpty = false) {
  if (!ArrayBuffer.isView(view)) throw typeError(member, "parameter 1 is not of type 'ArrayBufferView'.");
  if (view.buffer.detached) throw typeError(member, "The view's buffer is detached", 'ERR_INVALID_STATE');
  if (!mayBeEmpty && view.byteLength === 0) throw typeError(member, 'The view is empty', 'ERR_INVALID_STATE');
}

class ReadableStreamBYOBRequest {
  #readable;
  #byobRequest;

  /**
   * @param {symbol} key
   * @param {ByteStreamState} readable
   */
  constructor(key, readable) {
    requireInternal(key, 'ReadableStreamBYOBRequest');
    this.#readable = readable;
    this.#byobRequest = readable.byobRequest;
  }

  get view() {
    return this.#byobRequest?.view ?? null;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const member = 'ReadableStreamBYOBRequest.respond';
    const count = toCount(bytesWritten, member);
    requireView(this.#pendingView(member), member, true);
    this.#readable.respond(count);
  }

  /** @param {View} view */
  respondWithNewView(view) {
    const member = 'ReadableStreamBYOBRequest.respondWithNewView';
    this.#pendingView(member);
    requireView(view, member, true);
    this.#readable.respond(view.byteLength, view);
  }

  /** @param {string} member */
  #pendingView(member) {
    if (this.#byobRequest?.view) return this.#byobRequest.view;
    throw typeError(member, 'This request has already been answered or withdrawn', 'ERR_INVALID_STATE');
  }
}

class ReadableByteStreamController {
  #readable;
  /** @type {ReadableStreamBYOBRequest | undefined} */
  #request;

  static {
    defineControllerMembers(this, (controller) => controller.#readable);
  }

  /**
   * @param {symbol} key
   * @param {ByteStreamState} readable
   */
  constructor(key, readable) {
    requireInternal(key, 'ReadableByteStreamController');
    this.#readable = readable;
  }

  get byobRequest() {
    if (!this.#readable.byobRequest) return null;
    if (!this.#request?.view) this.#request = new ReadableStreamBYOBRequest(internal, this.#readable);
    return this.#request;
  }

  /** @param {View} chunk */
  enqueue(chunk) {
    const member = 'ReadableByteStreamController.enqueue';
    requireView(chunk, member);
    requireOpen(this.#readable, 'enqueue', member);
    this.#readable.enqueue(chunk);
  }
}

class ReadableStreamBYOBReader {
  #state;

  static {
    defineReaderMembers(this, (reader) => reader.#state);
  }

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'ReadableStreamBYOBReader';
    const readable = toReadableState(stream, member);
    if (!readable.isBytes)
      throw typeError(member, 'Cannot use a BYOB reader with a non-byte stream', 'ERR_INVALID_ARG_VALUE');
    this.#state = new ReaderState(readable, member, true);
  }

  /**
   * @param {View} view
   * @param {{ min?: number }} [options]
   */
  read(view, options = undefined) {
    return attempt(() => {
      const member = 'ReadableStreamBYOBReader.read';
      requireView(view, member);
      const { min = 1 } = toDictionary(options, member);
      const minElements = toCount(min, member);
      if (minElements === 0) throw typeError(member, "'min' must be above 0", 'ERR_INVALID_ARG_VALUE');
      if (minElements * (classOf(view).BYTES_PER_ELEMENT ?? 1) > view.byteLength) {
        throw new RangeError("'min' is more than the view holds");
      }
      if (!this.#state.holdsLock) throw invalidState('readReleased', member);
      const readable = /** @type {ByteStreamState} */ (this.#state.readable);
      return adopt(new Promise((resolve, reject) => readable.readInto(view, minElements, settling(resolve, reject))));
    });
  }
}

defineInterface(ReadableStreamBYOBRequest, { shown: ['view'] });
defineInterface(ReadableByteStreamController);
defineInterface(ReadableStreamBYOBReader);

module.exports = { ReadableByteStreamController, ReadableStreamBYOBReader, ReadableStreamBYOBRequest, toCount };
