'use strict';

// A writable stream hands chunks to `_write` one at a time, and keeps the rest in a buffer:
//
//     write() → buffer → _write → acknowledged ('drain', then the callback)
//     end() → all acknowledged → _final → 'prefinish' → (a tick) → 'finish'

const { Buffer } = require('../buffer.js');
const { asBuffer } = require('../buffer/bytes.js');
const { unknownEncoding } = require('../buffer/encodings.js');
const { nextTick } = require('../ticks.native');
const { Queue } = require('../internal/queue.js');
const errors = require('./errors.js');
const { LIFECYCLE, StreamState } = require('./state.js');

/** @import { Lifecycle } from './lifecycle.js' */
/** @import { Callback, Chunk, Failure, Options, Writable, WriteRequest } from './types.js' */

/** Stands for the callback of a write that has none. */
function noop() {}

class WritableState extends StreamState {
  /** @type {boolean | undefined} False when this side of a duplex is switched off. */
  writable;
  corked = 0;
  writing = false;
  needDrain = false;
  /** Writes, and steps of finishing, that are not yet acknowledged. */
  pendingcb = 0;
  /** `end` has been called; `ended` follows when it returns. */
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;

  #stream;
  /** @type {Queue<WriteRequest>} */
  #buffered = new Queue();
  #isFlushing = false;
  #sizeInFlight = 0;
  /** @type {Callback} */
  #callbackInFlight = noop;
  #hasTickQueued = false;
  /** @type {{ callback: Callback, count: number } | undefined} Writes in a row with one callback share one tick. */
  #sharedTick;
  /** @type {Callback[]} */
  #endCallbacks = [];

  /**
   * @param {Writable} stream
   * @param {Lifecycle} lifecycle
   * @param {Options | undefined} options
   * @param {'writable'} [prefix]
   */
  constructor(stream, lifecycle, options, prefix) {
    super(lifecycle, options, prefix);
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    /** @type {Callback} */
    this.onwrite = (error) => this.#onWritten(error);
  }

  getBuffer() {
    return this.#buffered.toArray();
  }

  get bufferedRequestCount() {
    return this.#buffered.length;
  }

  /** Called when `_construct` is done. */
  start() {
    if (!this.writing) this.#flush();
    this.#advanceToFinish(false);
  }

  /** Called just before the stream is destroyed. */
  abandon() {
    if (this.#hasBuffered || this.#endCallbacks.length > 0) nextTick(() => this.#failBuffered());
  }

  undestroy() {
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  /**
   * @param {Chunk} chunk @param {string | null | undefined} encoding @param {Callback} [callback]
   * @returns {boolean | Failure} Whether there is room for more, or why the chunk was refused.
   */
  write(chunk, encoding, callback) {
    const request = this.#requestFor(chunk, encoding, typeof callback === 'function' ? callback : noop);
    const lifecycle = this[LIFECYCLE];
    if (this.ending || lifecycle.destroyed) {
      const failure = this.ending ? errors.writeAfterEnd() : errors.destroyed('write');
      nextTick(request.callback, failure);
      lifecycle.fail(failure, true);
      return failure;
    }
    this.pendingcb++;
    this.length += this.sizeOf(request.chunk);
    if (this.writing || this.corked > 0 || !lifecycle.isUsable) this.#buffered.push(request);
    else this.#send(request);
    if (this.hasRoom) return !lifecycle.destroyed && !lifecycle.errored;
    this.needDrain = true;
    return false;
  }

  uncork() {
    if (this.corked === 0) return;
    this.corked--;
    if (!this.writing) this.#flush();
  }

  /** @param {Chunk} chunk @param {string | null | undefined} encoding @param {Callback} [callback] */
  end(chunk, encoding, callback) {
    const written = chunk != null && this.write(chunk, encoding);
    if (this.corked > 0) {
      this.corked = 1;
      this.#stream.uncork();
    }
    const failure = typeof written === 'boolean' ? this.#beginEnding() : written;
    if (typeof callback !== 'function') return;
    const error = failure ?? this[LIFECYCLE].errored;
    if (error || this.finished) nextTick(callback, error);
    else this.#endCallbacks.push(callback);
  }

  /** @returns {Failure | undefined} The error, if the stream has already finished or been destroyed. */
  #beginEnding() {
    if (this.ending || this[LIFECYCLE].errored) {
      if (this.finished) return errors.alreadyFinished();
      return this[LIFECYCLE].destroyed ? errors.destroyed('end') : undefined;
    }
    this.ending = true;
    this.#advanceToFinish(true);
    this.ended = true;
    return undefined;
  }

  /**
   * @param {Chunk} chunk
   * @param {string | null | undefined} label
   * @param {Callback} callback
   * @returns {WriteRequest}
   */
  #requestFor(chunk, label, callback) {
    if (chunk === null) throw errors.nullChunk();
    if (this.objectMode) return { chunk, encoding: /** @type {string} */ (label), callback };
    const isText = typeof chunk === 'string';
    if (label && !Buffer.isEncoding(label) && (isText || label !== 'buffer')) throw unknownEncoding(label);
    if (isText) {
      const encoding = label || this.defaultEncoding;
      if (!this.decodeStrings) return { chunk, encoding, callback };
      return { chunk: Buffer.from(chunk, encoding), encoding: 'buffer', callback };
    }
    if (!ArrayBuffer.isView(chunk)) throw errors.badChunk(chunk);
    return { chunk: Buffer.isBuffer(chunk) ? chunk : asBuffer(chunk), encoding: 'buffer', callback };
  }

  get #hasBuffered() {
    return this.#isFlushing || this.#buffered.length > 0;
  }

  #flush() {
    const buffered = this.#buffered;
    const { constructed, destroyed } = this[LIFECYCLE];
    if (buffered.length === 0 || this.#isFlushing || this.corked > 0 || destroyed || !constructed) return;
    this.#isFlushing = true;
    if (buffered.length > 1 && this.#stream._writev) this.#writevBuffered();
    while (buffered.length > 0 && !this.writing) this.#send(buffered.shift());
    this.#isFlushing = false;
  }

  /** @param {number} size @param {Callback} callback */
  #markInFlight(size, callback) {
    this.#sizeInFlight = size;
    this.#callbackInFlight = callback;
    this.writing = this.sync = true;
  }

  /** @param {WriteRequest} request */
  #send({ chunk, encoding, callback }) {
    this.#markInFlight(this.sizeOf(chunk), callback);
    if (this[LIFECYCLE].destroyed) this.onwrite(errors.destroyed('write'));
    else this.#stream._write(chunk, encoding, this.onwrite);
    this.sync = false;
  }

  #writevBuffered() {
    /** @type {WriteRequest[]} */
    const requests = [];
    while (this.#buffered.length > 0) requests.push(this.#buffered.shift());
    const callbacks = requests.map((request) => request.callback).filter((callback) => callback !== noop);
    const allBuffers = requests.every((request) => request.encoding === 'buffer');
    this.pendingcb -= requests.length - 1;
    this.#markInFlight(
      this.length,
      callbacks.length === 0 ? noop : (error) => callbacks.forEach((each) => each(error)),
    );
    this.#stream._writev?.(Object.assign(requests, { allBuffers }), this.onwrite);
    this.sync = false;
  }

  /** @param {Failure | null | undefined} error */
  #onWritten(error) {
    if (!this.writing) return this[LIFECYCLE].fail(errors.calledTwice());
    const { sync } = this;
    const callback = this.#callbackInFlight;
    this.writing = false;
    this.length -= this.#sizeInFlight;
    if (error) {
      this[LIFECYCLE].record(error);
      if (sync) nextTick(() => this.#reportFailedWrite(error, callback));
      else this.#reportFailedWrite(error, callback);
      return;
    }
    // The next write starts before this one is acknowledged.
    this.#flush();
    if (sync) this.#acknowledgeOnTick(callback);
    else this.#acknowledge(callback, 1);
  }

  /** @param {Failure} error @param {Callback} callback */
  #reportFailedWrite(error, callback) {
    this.pendingcb--;
    callback(error);
    this.#failBuffered();
    this[LIFECYCLE].fail(error);
  }

  /** A synchronous write takes a tick only if a callback or a 'drain' is due. @param {Callback} callback */
  #acknowledgeOnTick(callback) {
    if (callback === this.#sharedTick?.callback) {
      this.#sharedTick.count++;
    } else if (callback !== noop) {
      const tick = (this.#sharedTick = { callback, count: 1 });
      this.#hasTickQueued = true;
      nextTick(() => {
        this.#sharedTick = undefined;
        this.#acknowledge(callback, tick.count);
      });
    } else if (!this.#hasTickQueued && (this.objectMode || (this.needDrain && this.length === 0))) {
      // Node spends this tick in object mode even when no 'drain' is due.
      this.#hasTickQueued = true;
      nextTick(() => this.#acknowledge(noop, 1));
    } else {
      this.pendingcb--;
      this.#advanceToFinish(true);
    }
  }

  /** @param {Callback} callback @param {number} count */
  #acknowledge(callback, count) {
    this.#hasTickQueued = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this[LIFECYCLE].destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this[LIFECYCLE].destroyed) this.#failBuffered();
    this.#advanceToFinish(true);
  }

  /** Fails the callbacks of the buffered writes, and those passed to `end`. */
  #failBuffered() {
    // The write in flight must be called back first. That calls this method again.
    if (this.writing) return;
    while (this.#buffered.length > 0) {
      const { chunk, callback } = this.#buffered.shift();
      this.length -= this.sizeOf(chunk);
      callback(this[LIFECYCLE].errored ?? errors.destroyed('write'));
    }
    if (this.#endCallbacks.length > 0) this.#callEndCallbacks(this[LIFECYCLE].errored ?? errors.destroyed('end'));
  }

  /** @param {Failure | null} error */
  #callEndCallbacks(error) {
    for (const callback of this.#endCallbacks.splice(0)) callback(error);
  }

  get #canFinish() {
    if (!this.ending || this.finished || this.writing || this.length > 0 || this.#hasBuffered) return false;
    const { isUsable, errorEmitted, closeEmitted } = this[LIFECYCLE];
    return isUsable && !errorEmitted && !closeEmitted;
  }

  /** @param {boolean} onTick */
  #advanceToFinish(onTick) {
    if (!this.#canFinish) return;
    if (!this.finalCalled && !this.prefinished) this.#runFinal();
    if (this.pendingcb !== 0) return;
    const finishIfStillDue = () => {
      this.pendingcb--;
      if (this.#canFinish) this.#finish();
    };
    this.pendingcb++;
    if (onTick) nextTick(finishIfStillDue);
    else finishIfStillDue();
  }

  #runFinal() {
    this.finalCalled = true;
    if (typeof this.#stream._final !== 'function') return this.#prefinish();
    this.pendingcb++;
    this.sync = true;
    try {
      this.#stream._final((error) => this.#onFinalDone(error));
    } catch (error) {
      this.#onFinalDone(error);
    }
    this.sync = false;
  }

  /** @param {Failure | null | undefined} error */
  #onFinalDone(error) {
    if (this.prefinished) return this[LIFECYCLE].fail(error ?? errors.calledTwice());
    this.pendingcb--;
    if (error) {
      this.#callEndCallbacks(error);
      this[LIFECYCLE].fail(error, this.sync);
    } else if (this.#canFinish) {
      this.#prefinish();
      this.pendingcb++;
      nextTick(() => {
        this.pendingcb--;
        this.#finish();
      });
    }
  }

  #prefinish() {
    this.prefinished = true;
    this.#stream.emit('prefinish');
  }

  #finish() {
    this.finished = true;
    this.#callEndCallbacks(null);
    this.#stream.emit('finish');
    this[LIFECYCLE].destroyIfDone();
  }
}

module.exports = { WritableState };
