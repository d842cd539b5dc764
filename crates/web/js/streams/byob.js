'use strict';
// The classes that a program sees of a byte stream.

const { defineInterface, internal, requireInternal, toDictionary, typeError } = require('../webidl.js');
const { classOf } = require('./byte-state.js');
const { invalidState } = require('./errors.js');
const { Lease, settling } = require('./readable-state.js');
const { adopt, attempt } = require('./promises.js');
const { defineControllerMembers, defineReaderMembers, requireOpen, toOutlet } = require('./readable.js');

/** @typedef {InstanceType<typeof import('./byte-state.js').ByteOutlet>} ByteOutlet */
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
  #outlet;
  #offer;

  /**
   * @param {symbol} key
   * @param {ByteOutlet} outlet
   */
  constructor(key, outlet) {
    requireInternal(key, 'ReadableStreamBYOBRequest');
    this.#outlet = outlet;
    this.#offer = outlet.offer;
  }

  get view() {
    return this.#offer?.view ?? null;
  }

  /** @param {number} bytesWritten */
  respond(bytesWritten) {
    const member = 'ReadableStreamBYOBRequest.respond';
    const count = toCount(bytesWritten, member);
    requireView(this.#standingView(member), member, true);
    this.#outlet.respond(count);
  }

  /** @param {View} view */
  respondWithNewView(view) {
    const member = 'ReadableStreamBYOBRequest.respondWithNewView';
    this.#standingView(member);
    requireView(view, member, true);
    this.#outlet.respond(view.byteLength, view);
  }

  /** @param {string} member */
  #standingView(member) {
    if (this.#offer?.view) return this.#offer.view;
    throw typeError(member, 'This request has already been answered or withdrawn', 'ERR_INVALID_STATE');
  }
}

class ReadableByteStreamController {
  #outlet;
  /** @type {ReadableStreamBYOBRequest | undefined} */
  #request;

  static {
    defineControllerMembers(this, (controller) => controller.#outlet);
  }

  /**
   * @param {symbol} key
   * @param {ByteOutlet} outlet
   */
  constructor(key, outlet) {
    requireInternal(key, 'ReadableByteStreamController');
    this.#outlet = outlet;
  }

  get byobRequest() {
    if (!this.#outlet.offer) return null;
    if (!this.#request?.view) this.#request = new ReadableStreamBYOBRequest(internal, this.#outlet);
    return this.#request;
  }

  /** @param {View} chunk */
  enqueue(chunk) {
    const member = 'ReadableByteStreamController.enqueue';
    requireView(chunk, member);
    requireOpen(this.#outlet, 'enqueue', member);
    this.#outlet.enqueue(chunk);
  }
}

class ReadableStreamBYOBReader {
  #lease;

  static {
    defineReaderMembers(this, (reader) => reader.#lease);
  }

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'ReadableStreamBYOBReader';
    const outlet = toOutlet(stream, member);
    if (!outlet.isBytes)
      throw typeError(member, 'Cannot use a BYOB reader with a non-byte stream', 'ERR_INVALID_ARG_VALUE');
    this.#lease = new Lease(outlet, member, true);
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
      const fewest = toCount(min, member);
      if (fewest === 0) throw typeError(member, "'min' must be above 0", 'ERR_INVALID_ARG_VALUE');
      if (fewest * (classOf(view).BYTES_PER_ELEMENT ?? 1) > view.byteLength) {
        throw new RangeError("'min' is more than the view holds");
      }
      if (!this.#lease.isHeld) throw invalidState('readReleased', member);
      const outlet = /** @type {ByteOutlet} */ (this.#lease.outlet);
      return adopt(new Promise((resolve, reject) => outlet.readInto(view, fewest, settling(resolve, reject))));
    });
  }
}

defineInterface(ReadableStreamBYOBRequest, { shown: ['view'] });
defineInterface(ReadableByteStreamController);
defineInterface(ReadableStreamBYOBReader);

module.exports = { ReadableByteStreamController, ReadableStreamBYOBReader, ReadableStreamBYOBRequest, toCount };
