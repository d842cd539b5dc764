'use strict';
// The inside of a ReadableStream. An Outlet is the stream's state and its source; a Lease is a reader's hold on it.

const { promiseReject, promiseResolve, promiseThen } = require('../intrinsics.js');
const { invalidState } = require('./errors.js');
const { Signal, attempt, ignore } = require('./promises.js');
const { SizedQueue } = require('./queuing.js');

/**
 * @template [Chunk=unknown]
 * @typedef {object} Read Exactly one of its functions is called.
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
class Outlet {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error;
  isDisturbed = false;
  /** The source has finished, but chunks are still queued. */
  isDraining = false;
  /** @type {Lease | undefined} */
  lease;
  /** @type {SizedQueue<Chunk>} */
  queue = new SizedQueue();
  /** @type {Source} */
  #source = {};
  /** @type {'starting' | 'idle' | 'pulling' | 'pulling, and asked again'} */
  #activity = 'starting';
  /** @type {InstanceType<typeof Signal> | undefined} Settles as the stream does, whoever holds it. */
  #over;

  /** @param {import('./queuing.js').Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
  }

  get isBytes() {
    return false;
  }

  get over() {
    this.#over ??= Signal.following(this);
    return this.#over.promise;
  }

  get acceptsChunks() {
    return this.state === 'readable' && !this.isDraining;
  }

  get desiredSize() {
    if (this.state === 'readable') return this.strategy.highWaterMark - this.queue.total;
    return this.state === 'closed' ? 0 : null;
  }

  get hasWaitingRead() {
    return !!this.lease?.reads.length;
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
    const read = this.lease?.reads.shift();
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
    this.isDraining = true;
    if (this.queue.isEmpty) this.#close();
  }

  /** The same, for a source that is built in. */
  finish() {
    this.end();
  }

  #close() {
    this.state = 'closed';
    const { lease } = this;
    this.#over?.resolve();
    lease?.closed.resolve();
    if (lease && !lease.bringsBuffers) lease.endReads();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return;
    this.discard();
    this.state = 'errored';
    this.error = error;
    this.#over?.reject(error);
    this.lease?.closed.reject(error);
    this.lease?.failReads(error);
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
    this.lease?.endReads();
    this.discard();
    return promiseThen(
      attempt(() => this.#source.cancel?.(reason)),
      ignore,
    );
  }

  discard() {
    this.queue.clear();
  }

  /** @param {Read} read */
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

  /** @param {Read} read */
  wait(read) {
    this.lease?.reads.push(read);
    this.pullIfWanted();
  }

  closeIfDrained() {
    if (this.isDraining && this.queue.isEmpty) this.#close();
  }

  unlock() {
    this.lease = undefined;
  }
}

class Lease {
  /** @type {Read[]} */
  reads = [];

  /**
   * @param {Outlet<unknown>} outlet
   * @param {string} [member]
   * @param {boolean} [bringsBuffers] Whether the reader is a BYOB reader.
   */
  constructor(outlet, member = undefined, bringsBuffers = false) {
    if (outlet.lease) throw invalidState('secondReader', member);
    outlet.lease = this;
    this.outlet = outlet;
    this.bringsBuffers = bringsBuffers;
    this.closed = Signal.following(outlet);
  }

  get isHeld() {
    return this.outlet.lease === this;
  }

  release() {
    if (!this.isHeld) return;
    this.closed.reject(invalidState('readerReleased'));
    this.outlet.unlock();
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
 * @returns {Read}
 */
function settling(resolve, reject) {
  return {
    onChunk: (value) => resolve({ done: false, value }),
    onEnd: (value) => resolve({ done: true, value }),
    onError: reject,
  };
}

module.exports = { Lease, Outlet, settling };
