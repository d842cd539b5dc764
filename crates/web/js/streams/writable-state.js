'use strict';
// The internal state of a WritableStream together with its controller, and that of its writer.

const { promiseReject, promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { invalidState } = require('./errors.js');
const { StatusPromise, attempt } = require('./promises.js');
const { SizedQueue } = require('./queuing.js');

/**
 * @typedef {object} Sink
 * @property {() => unknown} [start]
 * @property {(chunk: unknown) => unknown} [write]
 * @property {() => unknown} [close]
 * @property {(reason: unknown) => unknown} [abort]
 *
 * @typedef {PromiseWithResolvers<void>} Request
 */

class WritableStreamState {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} It is erroring until the sink's current call settles. */
  state = 'writable';
  /** @type {unknown} */
  error;
  /** @type {WriterState | undefined} */
  writer;
  hasBackpressure = false;
  /** @type {InstanceType<typeof StatusPromise> | undefined} Settles when the stream closes or errors, locked or not. */
  #closed;
  /** @type {SizedQueue<{ chunk: unknown, request: Request }>} A write stays first until the sink finishes it. */
  #writes = new SizedQueue();
  /** @type {Request | undefined} */
  #closing;
  /** @type {Request & { reason: unknown, reachesSink: boolean } | undefined} */
  #aborting;
  /** @type {InstanceType<typeof import('../abort.js').AbortController> | undefined} */
  #aborter;
  /** @type {Sink} */
  #sink = {};
  #isSinkBusy = true;

  /** @param {import('./queuing.js').Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
    this.hasBackpressure = strategy.highWaterMark <= 0;
  }

  get isClosing() {
    return !!this.#closing;
  }

  get hasFailed() {
    return this.state === 'erroring' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.hasFailed) return null;
    return this.state === 'closed' ? 0 : this.strategy.highWaterMark - this.#writes.total;
  }

  get closedPromise() {
    this.#closed ??= StatusPromise.following(this);
    return this.#closed.promise;
  }

  get aborter() {
    return (this.#aborter ??= new (require('../abort.js').AbortController)());
  }

  /** @param {Sink} sink */
  open(sink) {
    this.#sink = sink;
    this.#await(promiseResolve(sink.start?.()), () => this.#advance());
    return this;
  }

  /**
   * The sink is not called again until `work` settles.
   * @param {Promise<unknown>} work
   * @param {() => void} onDone
   * @param {(error: unknown) => void} [onError]
   */
  #await(work, onDone, onError = undefined) {
    promiseThen(
      work,
      () => {
        this.#isSinkBusy = false;
        onDone();
      },
      (error) => {
        this.#isSinkBusy = false;
        onError?.(error);
        if (this.state === 'writable') this.fail(error);
        else this.#advance();
      },
    );
  }

  #advance() {
    if (this.#isSinkBusy) return;
    if (this.state === 'erroring') this.#finishFailing();
    else if (this.state !== 'writable') return;
    else if (!this.#writes.isEmpty) this.#writeFirst();
    else if (this.#closing) this.#closeSink(this.#closing);
  }

  /**
   * @param {unknown} chunk
   * @param {WriterState} writer
   * @returns {Promise<void>}
   */
  write(chunk, writer) {
    const size = this.#measure(chunk);
    // The program's `size` function may have released the writer or ended the stream.
    if (this.writer !== writer) return promiseReject(invalidState('writeReleased'));
    if (this.state === 'errored') return promiseReject(this.error);
    if (this.state === 'closed') return promiseReject(invalidState('writeClosed'));
    if (this.#closing) return promiseReject(invalidState('writeClosing'));
    if (this.state === 'erroring') return promiseReject(this.error);
    /** @type {Request} */
    const request = withResolvers();
    try {
      this.#writes.push({ chunk, request }, size);
    } catch (error) {
      this.fail(error);
      return promiseReject(error);
    }
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  /** @param {unknown} chunk */
  #measure(chunk) {
    if (this.state !== 'writable' || this.#closing) return 1;
    try {
      return this.strategy.size(chunk);
    } catch (error) {
      this.fail(error);
      return 1;
    }
  }

  #writeFirst() {
    const { chunk, request } = this.#writes.peek();
    this.#isSinkBusy = true;
    this.#await(
      attempt(() => this.#sink.write?.(chunk)),
      () => {
        request.resolve();
        this.#writes.shift();
        this.#updateBackpressure();
        this.#advance();
      },
      request.reject,
    );
  }

  #updateBackpressure() {
    const isFull = this.#writes.total >= this.strategy.highWaterMark;
    if (this.#closing || this.state !== 'writable' || isFull === this.hasBackpressure) return;
    this.hasBackpressure = isFull;
    this.writer?.setBackpressure(isFull);
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.#closing || this.state === 'closed' || this.state === 'errored') {
      return promiseReject(invalidState('closeTwice'));
    }
    const { promise } = (this.#closing = withResolvers());
    if (this.hasBackpressure && this.state === 'writable') this.writer?.ready.resolve();
    this.#advance();
    return promise;
  }

  /** @param {Request} request */
  #closeSink(request) {
    this.#isSinkBusy = true;
    this.#await(
      attempt(() => this.#sink.close?.()),
      () => {
        request.resolve();
        // An abort or an error that came while the sink was closing is ignored.
        this.#aborting?.resolve();
        this.#closing = this.#aborting = this.error = undefined;
        this.state = 'closed';
        this.writer?.closed.resolve();
        this.#closed?.resolve();
      },
      (error) => {
        request.reject(error);
        this.#aborting?.reject(error);
        this.#closing = this.#aborting = undefined;
      },
    );
  }

  /**
   * @param {unknown} reason
   * @returns {Promise<void>}
   */
  abort(reason) {
    const isOver = () => this.state === 'closed' || this.state === 'errored';
    if (!isOver()) this.aborter.abort(reason);
    // The signal's listeners may have ended the stream.
    if (isOver()) return promiseResolve();
    const { promise } = (this.#aborting ??= { ...withResolvers(), reason, reachesSink: this.state === 'writable' });
    this.fail(reason);
    return promise;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = error;
    this.writer?.ready.reject(error);
    this.#advance();
  }

  #finishFailing() {
    this.state = 'errored';
    while (!this.#writes.isEmpty) this.#writes.shift().request.reject(this.error);
    const aborting = this.#aborting;
    this.#aborting = undefined;
    const tellWaiters = () => {
      this.#closing?.reject(this.error);
      this.#closing = undefined;
      this.#closed?.reject(this.error);
      this.writer?.closed.reject(this.error);
    };
    if (!aborting?.reachesSink) {
      aborting?.reject(this.error);
      return tellWaiters();
    }
    promiseThen(
      attempt(() => this.#sink.abort?.(aborting.reason)),
      () => {
        aborting.resolve();
        tellWaiters();
      },
      (error) => {
        aborting.reject(error);
        tellWaiters();
      },
    );
  }
}

class WriterState {
  ready = new StatusPromise();
  /** @type {(() => void) | undefined} Called when backpressure ends, a microtask before the reactions to `ready`. */
  onReady;

  /**
   * @param {WritableStreamState} writable
   * @param {string} [member]
   */
  constructor(writable, member = undefined) {
    if (writable.writer) throw invalidState('secondWriter', member);
    writable.writer = this;
    this.writable = writable;
    if (writable.hasFailed) this.ready.reject(writable.error);
    else if (writable.state === 'closed' || writable.isClosing || !writable.hasBackpressure) this.ready.resolve();
    this.closed = StatusPromise.following(writable);
  }

  get holdsLock() {
    return this.writable.writer === this;
  }

  /** @param {boolean} isFull */
  setBackpressure(isFull) {
    if (isFull) this.ready = new StatusPromise();
    else {
      this.ready.resolve();
      this.onReady?.();
    }
  }

  release() {
    if (!this.holdsLock) return;
    const error = invalidState('writerReleased');
    this.ready.reject(error);
    this.closed.reject(error);
    this.writable.writer = undefined;
  }
}

module.exports = { WritableStreamState, WriterState };
