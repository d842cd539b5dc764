'use strict';
// The internal state of a ReadableStream together with its controller, and that of its reader.

const { promiseReject, promiseResolve, promiseThen } = require('../intrinsics.js');
const { invalidState } = require('./errors.js');
const { StatusPromise, attempt, ignore } = require('./promises.js');
const { SizedQueue } = require('./queuing.js');

/**
 * @template [Chunk=unknown]
 * @typedef {object} ReadRequest Exactly one of its functions is called.
 * @property {(chunk: Chunk) => void} onChunk
 * @property {(remainder?: Chunk) => void} onEnd A read into the program's buffer gets that buffer back.
 * @property {(error: unknown) => void} onError
 */

/**
 * @typedef {object} Source
 * @property {() => unknown} [start]
 * @property {() => unknown} [pull]
 * @property {(reason: unknown) => unknown} [cancel]
 */

/** @template Chunk */
class ReadableStreamState {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error;
  isDisturbed = false;
  /** The source has finished, but chunks are still queued. */
  isCloseRequested = false;
  /** @type {ReaderState | undefined} */
  reader;
  /** @type {SizedQueue<Chunk>} */
  queue = new SizedQueue();
  /** @type {Source} */
  #source = {};
  /** @type {'starting' | 'idle' | 'pulling' | 'pulling, and asked again'} */
  #activity = 'starting';
  /** @type {InstanceType<typeof StatusPromise> | undefined} Settles when the stream closes or errors, locked or not. */
  #closed;

  /** @param {import('./queuing.js').Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
  }

  get isBytes() {
    return false;
  }

  get closedPromise() {
    this.#closed ??= StatusPromise.following(this);
    return this.#closed.promise;
  }

  get acceptsChunks() {
    return this.state === 'readable' && !this.isCloseRequested;
  }

  get desiredSize() {
    if (this.state === 'readable') return this.strategy.highWaterMark - this.queue.total;
    return this.state === 'closed' ? 0 : null;
  }

  get hasWaitingRead() {
    return !!this.reader?.reads.length;
  }

  get wantsChunk() {
    if (!this.acceptsChunks || this.#activity === 'starting') return false;
    return this.hasWaitingRead || this.strategy.highWaterMark > this.queue.total;
  }

  /** @param {Source} source */
  open(source) {
    this.#source = source;
    promiseThen(
      promiseResolve(source.start?.()),
      () => {
        this.#activity = 'idle';
        this.pullIfWanted();
      },
      (error) => this.fail(error),
    );
    return this;
  }

  pullIfWanted() {
    if (!this.wantsChunk) return;
    if (this.#activity !== 'idle') {
      this.#activity = 'pulling, and asked again';
      return;
    }
    this.#activity = 'pulling';
    promiseThen(
      attempt(this.#source.pull ?? ignore),
      () => {
        const wasAsked = this.#activity !== 'pulling';
        this.#activity = 'idle';
        if (wasAsked) this.pullIfWanted();
      },
      (error) => this.fail(error),
    );
  }

  /** @param {Chunk} chunk */
  enqueue(chunk) {
    if (!this.acceptsChunks) return;
    const read = this.reader?.reads.shift();
    if (read) read.onChunk(chunk);
    else {
      try {
        this.queue.push(chunk, this.strategy.size(chunk));
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pullIfWanted();
  }

  /** The stream closes once its queue has been read. */
  end() {
    if (!this.acceptsChunks) return;
    this.isCloseRequested = true;
    if (this.queue.isEmpty) this.#close();
  }

  /** As `end`, for a built-in source. */
  finish() {
    this.end();
  }

  #close() {
    this.state = 'closed';
    const { reader } = this;
    this.#closed?.resolve();
    reader?.closed.resolve();
    if (reader && !reader.isByob) reader.endReads();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return;
    this.discard();
    this.state = 'errored';
    this.error = error;
    this.#closed?.reject(error);
    this.reader?.closed.reject(error);
    this.reader?.failReads(error);
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<void>}
   */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === 'closed') return promiseResolve();
    if (this.state === 'errored') return promiseReject(this.error);
    this.#close();
    this.reader?.endReads();
    this.discard();
    return promiseThen(
      attempt(() => this.#source.cancel?.(reason)),
      ignore,
    );
  }

  discard() {
    this.queue.clear();
  }

  /** @param {ReadRequest} read */
  read(read) {
    this.isDisturbed = true;
    if (this.state === 'closed') read.onEnd();
    else if (this.state === 'errored') read.onError(this.error);
    else if (this.queue.isEmpty) this.wait(read);
    else {
      const chunk = this.take();
      this.pullIfWanted();
      read.onChunk(chunk);
    }
  }

  take() {
    const chunk = this.queue.shift();
    this.closeIfDrained();
    return chunk;
  }

  /** @param {ReadRequest} read */
  wait(read) {
    this.reader?.reads.push(read);
    this.pullIfWanted();
  }

  closeIfDrained() {
    if (this.isCloseRequested && this.queue.isEmpty) this.#close();
  }

  unlock() {
    this.reader = undefined;
  }
}

class ReaderState {
  /** @type {ReadRequest[]} */
  reads = [];

  /**
   * @param {ReadableStreamState<unknown>} readable
   * @param {string} [member]
   * @param {boolean} [isByob] Whether the reader is a BYOB reader.
   */
  constructor(readable, member = undefined, isByob = false) {
    if (readable.reader) throw invalidState('secondReader', member);
    readable.reader = this;
    this.readable = readable;
    this.isByob = isByob;
    this.closed = StatusPromise.following(readable);
  }

  get holdsLock() {
    return this.readable.reader === this;
  }

  release() {
    if (!this.holdsLock) return;
    this.closed.reject(invalidState('readerReleased'));
    this.readable.unlock();
    if (this.reads.length) this.failReads(invalidState('releasedWhileReading'));
  }

  endReads() {
    for (const read of this.reads.splice(0)) read.onEnd();
  }

  /** @param {unknown} error */
  failReads(error) {
    for (const read of this.reads.splice(0)) read.onError(error);
  }
}

/**
 * A read that settles a promise as `reader.read()` does.
 * @param {(result: { done: boolean, value: unknown }) => void} resolve
 * @param {(error: unknown) => void} reject
 * @returns {ReadRequest}
 */
function settling(resolve, reject) {
  return {
    onChunk: (value) => resolve({ done: false, value }),
    onEnd: (value) => resolve({ done: true, value }),
    onError: reject,
  };
}

module.exports = { ReaderState, ReadableStreamState, settling };
