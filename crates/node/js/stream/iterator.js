'use strict';

// `for await` over a readable. A chunk that is ready adds no microtask, and one that must be waited for adds one.

const { apply, promiseResolve, promiseThen, withResolvers } = require('#web/intrinsics.js');
const { profile } = require('../internal/profile.js');
const { Queue } = require('../internal/queue.js');
const errors = require('./errors.js');
const { finished } = require('./finished.js');
const { destroyAny, stateOf } = require('./status.js');

/** @import { Chunk, Failure, Readable } from './types.js' */
/** @typedef {PromiseWithResolvers<IteratorResult<Chunk>>} Result */

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

class Reader {
  #stream;
  #destroyOnReturn;
  /** @type {Queue<() => void>} Calls of the iterator's methods, which are served one at a time. */
  #requests = new Queue();
  #isBusy = false;
  #isServing = false;
  #isClosed = false;
  /** @type {Failure | null | undefined} Null after a clean end, undefined before any. */
  #outcome;
  /** @type {(() => void) | undefined} */
  #retry;
  /** @type {((value?: unknown) => void) | undefined} Of `generate`. */
  #resume;
  /** @type {(() => void) | undefined} Set once reading has begun. */
  #unwatch;

  /** @param {Readable} stream @param {boolean} destroyOnReturn */
  constructor(stream, destroyOnReturn) {
    this.#stream = stream;
    this.#destroyOnReturn = destroyOnReturn;
  }

  next() {
    return this.#request((answer) => {
      if (this.#isClosed) return answer.resolve({ done: true, value: undefined });
      this.#unwatch ??= this.#watch();
      this.#pull(answer);
    });
  }

  /** @param {unknown} value */
  return(value) {
    return this.#request((answer) => {
      this.#close();
      answer.resolve({ done: true, value });
    });
  }

  /** @param {Failure} error */
  throw(error) {
    return this.#request((answer) => {
      if (this.#unwatch && !this.#isClosed) return this.#fail(answer, error);
      this.#close();
      answer.reject(error);
    });
  }

  /** Takes the place of the three methods above in earlier versions of Node. */
  async *generate() {
    this.#unwatch = this.#watch();
    try {
      for (;;) {
        const chunk = this.#stream.destroyed ? null : this.#stream.read();
        if (chunk !== null) yield chunk;
        else if (this.#outcome === undefined) await new Promise((resolve) => (this.#resume = resolve));
        else break;
      }
    } catch (error) {
      this.#outcome = errors.combine(this.#outcome, error);
    } finally {
      this.#close();
    }
    if (this.#outcome) throw this.#outcome;
  }

  /** @param {(answer: Result) => void} serve */
  #request(serve) {
    /** @type {Result} */
    const answer = withResolvers();
    this.#requests.push(() => serve(answer));
    this.#serveRequests();
    return answer.promise;
  }

  #serveRequests() {
    if (this.#isServing) return;
    this.#isServing = true;
    try {
      while (!this.#isBusy && this.#requests.length > 0) this.#requests.shift()();
    } finally {
      this.#isServing = false;
    }
  }

  /** Makes later requests wait until the returned function has run. @param {(value: Chunk) => void} proceed */
  #suspend(proceed) {
    this.#isBusy = true;
    return (/** @type {Chunk} */ value) => {
      this.#isBusy = false;
      proceed(value);
      this.#serveRequests();
    };
  }

  #watch() {
    const wake = () => {
      if (this.#retry) promiseThen(promiseResolve(), this.#retry);
      this.#retry = undefined;
      this.#resume?.();
    };
    this.#stream.on('readable', wake);
    const unwatchEnd = finished(this.#stream, { writable: false }, (error) => {
      this.#outcome = error ? errors.combine(this.#outcome, error) : null;
      wake();
    });
    return () => {
      this.#stream.off('readable', wake);
      unwatchEnd();
    };
  }

  /** @param {Result} answer */
  #pull(answer) {
    const chunk = this.#stream.destroyed ? null : this.#stream.read();
    const deliver = (/** @type {Chunk} */ value) => answer.resolve({ done: false, value });
    const then = chunk?.then;
    if (typeof then === 'function') {
      apply(then, chunk, [this.#suspend(deliver), this.#suspend((error) => this.#fail(answer, error))]);
    } else if (chunk !== null) {
      deliver(chunk);
    } else if (this.#outcome) {
      this.#fail(answer, this.#outcome);
    } else if (this.#outcome === null) {
      this.#close();
      answer.resolve({ done: true, value: undefined });
    } else {
      this.#retry = /** @type {() => void} */ (this.#suspend(() => this.#pull(answer)));
    }
  }

  /** @param {Result} answer @param {Failure} error */
  #fail(answer, error) {
    this.#outcome = errors.combine(this.#outcome, error);
    this.#close();
    answer.reject(this.#outcome);
  }

  #close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    if (!this.#unwatch) return;
    const mayDestroy = this.#outcome === undefined || stateOf(this.#stream)?.autoDestroy;
    if (mayDestroy && (this.#outcome || this.#destroyOnReturn)) destroyAny(this.#stream, null);
    else this.#unwatch();
  }
}

/** @param {Readable} source @param {boolean} destroyOnReturn @returns {AsyncIterableIterator<Chunk>} */
function iterate(source, destroyOnReturn) {
  const stream =
    typeof source.read === 'function'
      ? source
      : require('./legacy.js').readableFromLegacy(source, { objectMode: true });
  const reader = new Reader(stream, destroyOnReturn);
  if (profile.iteratesWithGenerator) return Object.assign(reader.generate(), { stream });
  return Object.assign(Object.create(AsyncIteratorPrototype), {
    next: () => reader.next(),
    return: (/** @type {unknown} */ value) => reader.return(value),
    throw: (/** @type {Failure} */ error) => reader.throw(error),
    stream,
  });
}

module.exports = { iterate };
