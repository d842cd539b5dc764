'use strict';
// The inside of a WritableStream. An Inlet is the stream's state and its sink; a Pen is a writer's hold on it.

const { promiseReject, promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { invalidState } = require('./errors.js');
const { Signal, attempt } = require('./promises.js');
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

class Inlet {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} It is erroring until the sink is done with what it has. */
  state = 'writable';
  /** @type {unknown} */
  error;
  /** @type {Pen | undefined} */
  pen;
  hasBackpressure = false;
  /** @type {InstanceType<typeof Signal> | undefined} Settles as the stream does, whoever holds it. */
  #over;
  /** @type {SizedQueue<{ chunk: unknown, request: Request }>} The write that the sink has is still the first. */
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

  get over() {
    this.#over ??= Signal.following(this);
    return this.#over.promise;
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
   * Gives the sink nothing else until it is done.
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
   * @param {Pen} pen
   * @returns {Promise<void>}
   */
  write(chunk, pen) {
    const size = this.#measure(chunk);
    // The program's `size` function may have done anything.
    if (this.pen !== pen) return promiseReject(invalidState('writeReleased'));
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
    this.pen?.feelBackpressure(isFull);
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.#closing || this.state === 'closed' || this.state === 'errored') {
      return promiseReject(invalidState('closeTwice'));
    }
    const { promise } = (this.#closing = withResolvers());
    if (this.hasBackpressure && this.state === 'writable') this.pen?.ready.resolve();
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
        // An abort or an error that came while the sink was closing came too late.
        this.#aborting?.resolve();
        this.#closing = this.#aborting = this.error = undefined;
        this.state = 'closed';
        this.pen?.closed.resolve();
        this.#over?.resolve();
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
    this.pen?.ready.reject(error);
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
      this.#over?.reject(this.error);
      this.pen?.closed.reject(this.error);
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

class Pen {
  ready = new Signal();
  /** @type {(() => void) | undefined} Hears that there is room a tick before `ready` tells. */
  onRoom;

  /**
   * @param {Inlet} inlet
   * @param {string} [member]
   */
  constructor(inlet, member = undefined) {
    if (inlet.pen) throw invalidState('secondWriter', member);
    inlet.pen = this;
    this.inlet = inlet;
    if (inlet.hasFailed) this.ready.reject(inlet.error);
    else if (inlet.state === 'closed' || inlet.isClosing || !inlet.hasBackpressure) this.ready.resolve();
    this.closed = Signal.following(inlet);
  }

  get isHeld() {
    return this.inlet.pen === this;
  }

  /** @param {boolean} isFull */
  feelBackpressure(isFull) {
    if (isFull) this.ready = new Signal();
    else {
      this.ready.resolve();
      this.onRoom?.();
    }
  }

  release() {
    if (!this.isHeld) return;
    const error = invalidState('writerReleased');
    this.ready.reject(error);
    this.closed.reject(error);
    this.inlet.pen = undefined;
  }
}

module.exports = { Inlet, Pen };
