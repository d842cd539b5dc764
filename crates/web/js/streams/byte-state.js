'use strict';
// https://streams.spec.whatwg.org/#rbs-controller-class: a stream of bytes, which can fill its reader's buffers.

const { Outlet } = require('./readable-state.js');
const { counting } = require('./queuing.js');

/**
 * @typedef {ArrayBufferView<ArrayBuffer>} View
 * @typedef {{ new (buffer: ArrayBuffer, offset: number, length: number): View, BYTES_PER_ELEMENT?: number }} ViewClass
 * @typedef {import('./readable-state.js').Read} Read
 */

const VIEW_CLASSES = [
  Uint8Array,
  Int8Array,
  Uint8ClampedArray,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

/**
 * @param {View} view
 * @returns {ViewClass}
 */
function classOf(view) {
  return VIEW_CLASSES.find((Class) => view instanceof Class) ?? DataView;
}

/**
 * Takes a view's memory away from the program.
 * @param {View} view
 */
function takeOver({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(buffer.transferToFixedLength(), byteOffset, byteLength);
}

/** A buffer that waits to be filled. */
class Vessel {
  filled = 0;
  /** Its reader has gone, so whatever it gets is queued for the next one. */
  isOrphan = false;

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {ViewClass} Class
   * @param {number} fewest How many elements it must hold before its reader gets it back.
   */
  constructor(bytes, Class, fewest) {
    this.bytes = bytes;
    // These outlast the buffer, which the source may transfer.
    this.offset = bytes.byteOffset;
    this.length = bytes.length;
    this.bufferLength = bytes.buffer.byteLength;
    this.Class = Class;
    this.unit = Class.BYTES_PER_ELEMENT ?? 1;
    this.needed = fewest * this.unit;
  }

  get partialBytes() {
    return this.filled % this.unit;
  }

  toView() {
    const { buffer, byteOffset } = takeOver(this.bytes);
    return new this.Class(buffer, byteOffset, this.filled / this.unit);
  }
}

/** @extends {Outlet<Uint8Array<ArrayBuffer>>} */
class ByteOutlet extends Outlet {
  /** @type {Vessel[]} */
  #vessels = [];
  /** @type {{ view: Uint8Array<ArrayBuffer> | null } | undefined} The part of the first vessel that the source holds. */
  #offer;
  #allocation;

  /**
   * @param {number} [highWaterMark]
   * @param {number} [allocation] The size of the vessel that is made for a reader that brings none.
   */
  constructor(highWaterMark = 0, allocation = 0) {
    super(counting(highWaterMark));
    this.#allocation = allocation;
  }

  /** @override */
  get isBytes() {
    return true;
  }

  get offer() {
    const [first] = this.#vessels;
    if (first) this.#offer ??= { view: first.bytes.subarray(first.filled) };
    return this.#offer;
  }

  #withdrawOffer() {
    if (this.#offer) this.#offer.view = null;
    this.#offer = undefined;
  }

  /** @override */
  discard() {
    this.#withdrawOffer();
    this.#vessels = [];
    super.discard();
  }

  /** @override */
  unlock() {
    this.#vessels.splice(1);
    for (const vessel of this.#vessels) vessel.isOrphan = true;
    super.unlock();
  }

  /**
   * @override
   * @param {Read} read
   */
  wait(read) {
    if (this.#allocation) this.#vessels.push(new Vessel(new Uint8Array(this.#allocation), Uint8Array, 1));
    super.wait(read);
  }

  /** @override */
  end() {
    if (this.acceptsChunks && this.queue.isEmpty && this.#vessels[0]?.partialBytes) throw this.#failMidElement();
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
    const [first] = this.#vessels;
    if (first) {
      first.bytes = takeOver(first.bytes);
      this.#withdrawOffer();
      if (first.isOrphan) this.#queueOrphan();
    }
    this.#serveQueuedChunks();
    const read = this.lease?.bringsBuffers ? undefined : this.lease?.reads.shift();
    if (read) {
      this.#vessels.shift();
      read.onChunk(chunk);
    } else {
      this.queue.push(chunk, chunk.length);
      if (this.lease?.bringsBuffers) this.#handBack(this.#fillVessels());
    }
    this.pullIfWanted();
  }

  #serveQueuedChunks() {
    while (this.hasWaitingRead && !this.lease?.bringsBuffers && !this.queue.isEmpty) {
      this.read(/** @type {Read} */ (this.lease?.reads.shift()));
    }
  }

  /**
   * @param {View} view
   * @param {number} fewest
   * @param {Read} read
   */
  readInto(view, fewest, read) {
    this.isDisturbed = true;
    if (this.state === 'errored') return read.onError(this.error);
    const vessel = new Vessel(takeOver(view), classOf(view), fewest);
    const isFirst = this.#vessels.length === 0;
    if (isFirst && this.state === 'closed') return read.onEnd(vessel.toView());
    if (isFirst && this.#fill(vessel)) {
      const filled = vessel.toView();
      this.closeIfDrained();
      this.pullIfWanted();
      return read.onChunk(filled);
    }
    if (isFirst && this.isDraining) return read.onError(this.#failMidElement());
    this.#vessels.push(vessel);
    this.lease?.reads.push(read);
    if (isFirst) this.pullIfWanted();
  }

  /**
   * Moves queued bytes into a vessel, and says whether it now has enough.
   * @param {Vessel} vessel
   */
  #fill(vessel) {
    const reachable = Math.min(vessel.length, vessel.filled + this.queue.total);
    const whole = reachable - (reachable % vessel.unit);
    const goal = whole >= vessel.needed ? whole : reachable;
    while (vessel.filled < goal) {
      const chunk = this.queue.peek();
      const count = Math.min(chunk.length, goal - vessel.filled);
      vessel.bytes.set(chunk.subarray(0, count), vessel.filled);
      vessel.filled += count;
      if (count === chunk.length) this.queue.shift();
      else this.queue.shrinkFirst(chunk.subarray(count), chunk.length - count);
    }
    return whole >= vessel.needed;
  }

  #fillVessels() {
    let count = 0;
    while (count < this.#vessels.length && !this.queue.isEmpty && this.#fill(this.#vessels[count])) count++;
    return this.#vessels.splice(0, count);
  }

  /** @param {Vessel[]} vessels */
  #handBack(vessels) {
    for (const vessel of vessels) {
      const read = this.lease?.reads.shift();
      if (this.state === 'closed') read?.onEnd(vessel.toView());
      else read?.onChunk(vessel.toView());
    }
  }

  #queueOrphan() {
    const [{ bytes, filled }] = this.#vessels.splice(0, 1);
    if (filled) this.queue.push(bytes.slice(0, filled), filled);
  }

  /**
   * The source has written into what it was offered.
   * @param {number} count
   * @param {View} [view] The offered memory, if the source has moved it to another buffer.
   */
  respond(count, view = undefined) {
    const [first] = this.#vessels;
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
    this.#withdrawOffer();
    first.filled += count;
    if (this.state === 'closed') this.#handBack(this.#vessels.splice(0).filter((vessel) => !vessel.isOrphan));
    else if (first.isOrphan) {
      this.#queueOrphan();
      this.#handBack(this.#fillVessels());
    } else if (first.filled >= first.needed) {
      this.#vessels.shift();
      const { partialBytes, filled } = first;
      if (partialBytes) this.queue.push(first.bytes.slice(filled - partialBytes, filled), partialBytes);
      first.filled -= partialBytes;
      this.#handBack([first, ...this.#fillVessels()]);
    }
    this.pullIfWanted();
  }

  /**
   * A built-in source does not look at what it is offered, so waiting buffers are handed back for it.
   * @override
   */
  finish() {
    try {
      this.end();
    } catch {
      // The stream has failed with this error, which is how its reader hears of it.
    }
    if (this.state === 'closed' && this.#vessels.length) this.respond(0);
  }
}

module.exports = { ByteOutlet, classOf };
