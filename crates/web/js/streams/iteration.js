'use strict';
// From a stream to an async iterator, and back.

const host = require('../host.js');
const { apply, promiseResolve, promiseThen } = require('../intrinsics.js');
const { isObject, typeError } = require('../webidl.js');
const { ReadableStreamState } = require('./readable-state.js');
const { attempt } = require('./promises.js');
const { counting } = require('./queuing.js');

/** @typedef {InstanceType<typeof import('./readable-state.js').ReaderState>} ReaderState */
/** @typedef {Promise<{ done: boolean, value: unknown }>} Step */

/** @type {<T>(value: T) => T} */
const same = (value) => value;

class StreamIterator {
  #reader;
  #preventCancel;
  /** @type {Promise<unknown> | undefined} What the next call must wait for. Node makes even the first one wait. */
  #ongoing = host.iteratesFromQueue ? promiseResolve() : undefined;

  /**
   * @param {ReaderState} reader
   * @param {boolean} preventCancel
   */
  constructor(reader, preventCancel) {
    this.#reader = reader;
    this.#preventCancel = preventCancel;
  }

  next() {
    return attempt(() => {
      // Node reads a queued chunk at once, and later calls do not wait for that read.
      if (host.iteratesFromQueue && !this.#ongoing && !this.#reader.readable.queue.isEmpty) return this.#read();
      return this.#inTurn(() => this.#read());
    });
  }

  /** @param {unknown} value */
  return(value) {
    return attempt(() => {
      const stopped = this.#inTurn(() => this.#stop(value));
      return promiseThen(host.iteratesFromQueue ? stopped : promiseThen(stopped, same), () => ({ done: true, value }));
    });
  }

  /**
   * @template T
   * @param {() => Promise<T>} steps
   */
  #inTurn(steps) {
    const turn = this.#ongoing ? promiseThen(this.#ongoing, steps, steps) : steps();
    this.#ongoing = turn;
    return turn;
  }

  /** @returns {Step} */
  #read() {
    const reader = this.#reader;
    if (!reader.holdsLock) return promiseResolve({ done: true, value: undefined });
    /** @type {Step} */
    const step = new Promise((resolve, reject) =>
      reader.readable.read({
        onChunk: (value) => {
          if (host.iteratesFromQueue) this.#ongoing = undefined;
          resolve({ done: false, value });
        },
        onEnd() {
          reader.release();
          resolve({ done: true, value: undefined });
        },
        onError(error) {
          reader.release();
          reject(error);
        },
      }),
    );
    if (host.iteratesFromQueue) return step;
    return promiseThen(step, (result) => {
      this.#ongoing = undefined;
      return result;
    });
  }

  /** @param {unknown} reason */
  #stop(reason) {
    const reader = this.#reader;
    const cancelled = reader.holdsLock && !this.#preventCancel ? reader.readable.cancel(reason) : promiseResolve();
    reader.release();
    return cancelled;
  }
}

const { prototype } = StreamIterator;
Object.setPrototypeOf(prototype, Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype)));
Reflect.deleteProperty(prototype, 'constructor');
for (const name of ['next', 'return']) Object.defineProperty(prototype, name, { enumerable: true });
Object.defineProperty(prototype, Symbol.toStringTag, { value: 'ReadableStream AsyncIterator', configurable: true });

/**
 * @template T
 * @param {T} value
 */
function requireObject(value) {
  if (isObject(value)) return value;
  throw typeError('ReadableStream.from', 'The iterator protocol needs an object here', 'ERR_INVALID_STATE');
}

/** @param {Partial<Iterable<unknown> & AsyncIterable<unknown>>} iterable */
function readableFromIterable(iterable) {
  const open = iterable?.[Symbol.asyncIterator] ?? iterable?.[Symbol.iterator];
  if (typeof open !== 'function')
    throw typeError('ReadableStream.from', 'The value must be iterable', 'ERR_ARG_NOT_ITERABLE');
  /** @type {Iterator<unknown> | AsyncIterator<unknown>} */
  const iterator = requireObject(apply(open, iterable, []));
  const { next } = iterator;
  /** @type {InstanceType<typeof ReadableStreamState<unknown>>} */
  const readable = new ReadableStreamState(counting(0));
  return readable.open({
    async pull() {
      const step = apply(next, iterator, []);
      const result = requireObject(await step);
      if (result.done) return readable.end();
      const { value } = result;
      readable.enqueue(isObject(value) ? await value : value);
    },
    async cancel(reason) {
      const { return: stop } = iterator;
      if (stop != null) requireObject(await apply(stop, iterator, [reason]));
    },
  });
}

module.exports = { StreamIterator, readableFromIterable };
