'use strict';
// https://streams.spec.whatwg.org/#rbs-controller-class: a stream of bytes, which can fill its reader's buffers.

const { VIEW_CLASSES } = require('../bytes.js');
const { ReadableStreamState } = require('./readable-state.js');
const { counting } = require('./queuing.js');

/**
 * @typedef {ArrayBufferView<ArrayBuffer>} View
 * @typedef {{ new (buffer: ArrayBuffer, offset: number, length: number): View, BYTES_PER_ELEMENT?: number }} ViewClass
 * @typedef {import('./readable-state.js').ReadRequest} ReadRequest
 */

/**
 * @param {View} view
 * @returns {ViewClass}
 */
function classOf(view) {
  return /** @type {ViewClass} */ (Object.values(VIEW_CLASSES).find((Class) => view instanceof Class) ?? DataView);
}

/**
 * Takes a view's memory away from the program.
 * @param {View} view
 */
function takeOver({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(buffer.transferToFixedLength(), byteOffset, byteLength);
}

/** The standard's pull-into descriptor: a reader's buffer that waits to be filled. */
class PullInto {
  filled = 0;
  /** Its reader has been released, so the bytes written to it are queued for the next one. */
  isReleased = false;

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {ViewClass} Class
   * @param {number} minElements How many elements it must hold before its reader gets it back.
   */
  constructor(bytes, Class, minElements) {
    this.bytes = bytes;
    // These outlast the buffer, which the source may transfer.
    this.offset = bytes.byteOffset;
    this.length = bytes.length;
    this.bufferLength = bytes.buffer.byteLength;
    this.Class = Class;
    this.unit = Class.BYTES_PER_ELEMENT ?? 1;
    this.needed = minElements * this.unit;
  }

  get partialBytes() {
    return this.filled % this.unit;
  }

  toView() {
    const { buffer, byteOffset } = takeOver(this.bytes);
    return new this.Class(buffer, byteOffset, this.filled / this.unit);
  }
}

/** @extends {ReadableStreamState<Uint8Array<ArrayBuffer>>} */
class ByteStreamState extends ReadableStreamState {
  /** @type {PullInto[]} */
  #pullIntos = [];
  /** @type {{ view: Uint8Array<ArrayBuffer> | null } | undefined} The unfilled part of the first buffer. */
  #byobRequest;
  #autoAllocateChunkSize;

  /**
   * @param {number} [highWaterMark]
   * @param {number} [autoAllocateChunkSize] The size of the buffer that is allocated for a default reader.
   */
  constructor(highWaterMark = 0, autoAllocateChunkSize = 0) {
    super(counting(highWaterMark));
    this.#autoAllocateChunkSize = autoAllocateChunkSize;
  }

  /** @override */
  get isBytes() {
    return true;
  }

  get byobRequest() {
    const [first] = this.#pullIntos;
    if (first) this.#byobRequest ??= { view: first.bytes.subarray(first.filled) };
    return this.#byobRequest;
  }

  #invalidateByobRequest() {
    if (this.#byobRequest) this.#byobRequest.view = null;
    this.#byobRequest = undefined;
  }

  /** @override */
  discard() {
    this.#invalidateByobRequest();
    this.#pullIntos = [];
    super.discard();
  }

  /** @override */
  unlock() {
    this.#pullIntos.splice(1);
    for (const pullInto of this.#pullIntos) pullInto.isReleased = true;
    super.unlock();
  }

  /**
   * @override
   * @param {ReadRequest} read
   */
  wait(read) {
    if (this.#autoAllocateChunkSize)
      this.#pullIntos.push(new PullInto(new Uint8Array(this.#autoAllocateChunkSize), Uint8Array, 1));
    super.wait(read);
  }

  /** @override */
  end() {
    if (this.acceptsChunks && this.queue.isEmpty && this.#pullIntos[0]?.partialBytes) throw this.#failMidElement();
    super.end();
  }

  #failMidElement() {
    const error = new TypeError("The stream ended in the middle of one of the reader's elements");
    this.fail(error);
    return error;
  }

  /**
   * @override
   * @param {View} view
   */
  enqueue(view) {
    if (!this.acceptsChunks) return;
    const chunk = takeOver(view);
    const [first] = this.#pullIntos;
    if (first) {
      first.bytes = takeOver(first.bytes);
      this.#invalidateByobRequest();
      if (first.isReleased) this.#queueReleased();
    }
    this.#serveQueuedChunks();
    const read = this.reader?.isByob ? undefined : this.reader?.reads.shift();
    if (read) {
      this.#pullIntos.shift();
      read.onChunk(chunk);
    } else {
      this.queue.push(chunk, chunk.length);
      if (this.reader?.isByob) this.#commit(this.#fillPullIntos());
    }
    this.pullIfWanted();
  }

  #serveQueuedChunks() {
    while (this.hasWaitingRead && !this.reader?.isByob && !this.queue.isEmpty) {
      this.read(/** @type {ReadRequest} */ (this.reader?.reads.shift()));
    }
  }

  /**
   * @param {View} view
   * @param {number} minElements
   * @param {ReadRequest} read
   */
  readInto(view, minElements, read) {
    this.isDisturbed = true;
    if (this.state === 'errored') return read.onError(this.error);
    const pullInto = new PullInto(takeOver(view), classOf(view), minElements);
    const isFirst = this.#pullIntos.length === 0;
    if (isFirst && this.state === 'closed') return read.onEnd(pullInto.toView());
    if (isFirst && this.#fill(pullInto)) {
      const filled = pullInto.toView();
      this.closeIfDrained();
      this.pullIfWanted();
      return read.onChunk(filled);
    }
    if (isFirst && this.isCloseRequested) return read.onError(this.#failMidElement());
    this.#pullIntos.push(pullInto);
    this.reader?.reads.push(read);
    if (isFirst) this.pullIfWanted();
  }

  /**
   * Moves queued bytes into a reader's buffer, and says whether it now has enough.
   * @param {PullInto} pullInto
   */
  #fill(pullInto) {
    const reachable = Math.min(pullInto.length, pullInto.filled + this.queue.total);
    const whole = reachable - (reachable % pullInto.unit);
    const goal = whole >= pullInto.needed ? whole : reachable;
    while (pullInto.filled < goal) {
      const chunk = this.queue.peek();
      const count = Math.min(chunk.length, goal - pullInto.filled);
      pullInto.bytes.set(chunk.subarray(0, count), pullInto.filled);
      pullInto.filled += count;
      if (count === chunk.length) this.queue.shift();
      else this.queue.shrinkFirst(chunk.subarray(count), chunk.length - count);
    }
    return whole >= pullInto.needed;
  }

  #fillPullIntos() {
    let count = 0;
    while (count < this.#pullIntos.length && !this.queue.isEmpty && this.#fill(this.#pullIntos[count])) count++;
    return this.#pullIntos.splice(0, count);
  }

  /** @param {PullInto[]} pullIntos */
  #commit(pullIntos) {
    for (const pullInto of pullIntos) {
      const read = this.reader?.reads.shift();
      if (this.state === 'closed') read?.onEnd(pullInto.toView());
      else read?.onChunk(pullInto.toView());
    }
  }

  #queueReleased() {
    const [{ bytes, filled }] = this.#pullIntos.splice(0, 1);
    if (filled) this.queue.push(bytes.slice(0, filled), filled);
  }

  /**
   * Called when the source has written into the BYOB request's view.
   * @param {number} count
   * @param {View} [view] The same memory, if the source has moved it to another buffer.
   */
  respond(count, view = undefined) {
    const [first] = this.#pullIntos;
    if (this.state === 'closed' && count) throw new TypeError('No bytes can be written to a closed stream');
    if (this.state !== 'closed' && !count) throw new TypeError('At least one byte must be written to an open stream');
    if (view && view.buffer.byteLength !== first.bufferLength) {
      throw new RangeError("The view's buffer is not the size of the one that was offered");
    }
    if (view && view.byteOffset !== first.offset + first.filled) {
      throw new RangeError('The view does not start where the offered one does');
    }
    if (first.filled + count > first.length) throw new RangeError('More bytes were written than there is room for');
    first.bytes = new Uint8Array((view ?? first.bytes).buffer.transferToFixedLength(), first.offset, first.length);
    this.#invalidateByobRequest();
    first.filled += count;
    if (this.state === 'closed') this.#commit(this.#pullIntos.splice(0).filter((pullInto) => !pullInto.isReleased));
    else if (first.isReleased) {
      this.#queueReleased();
      this.#commit(this.#fillPullIntos());
    } else if (first.filled >= first.needed) {
      this.#pullIntos.shift();
      const { partialBytes, filled } = first;
      if (partialBytes) this.queue.push(first.bytes.slice(filled - partialBytes, filled), partialBytes);
      first.filled -= partialBytes;
      this.#commit([first, ...this.#fillPullIntos()]);
    }
    this.pullIfWanted();
  }

  /**
   * A built-in source never answers a BYOB request, so this returns the waiting buffers for it.
   * @override
   */
  finish() {
    try {
      this.end();
    } catch {
      // The stream has failed with this error, so its reader gets it.
    }
    if (this.state === 'closed' && this.#pullIntos.length) this.respond(0);
  }
}

module.exports = { ByteStreamState, classOf };
