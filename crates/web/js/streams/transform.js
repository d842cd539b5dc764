'use strict';
// https://streams.spec.whatwg.org/#ts

const host = require('../host.js');
const { promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { defineInterface, internal, isObject, requireInternal, showAs, typeError } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { WritableStreamState } = require('./writable-state.js');
const { ReadableStreamState } = require('./readable-state.js');
const { adopt, attempt, methodOf } = require('./promises.js');
const { readStrategy } = require('./queuing.js');
const { requireOpen, streamOf } = require('./readable.js');
const { WritableStream } = require('./writable.js');

/**
 * @import { QueuingStrategy, Strategy } from './queuing.js'
 *
 * @typedef {object} Transformer
 * @property {(chunk: unknown) => unknown} transform
 * @property {() => unknown} flush
 * @property {(reason: unknown) => unknown} cancel Chromium never calls it.
 */

/** Joins the two sides: a write waits until the readable side wants a chunk. */
class TransformState {
  hasBackpressure = true;
  /** @type {PromiseWithResolvers<void>} Settles when `hasBackpressure` next changes. */
  #backpressureChange = withResolvers();
  /** @type {Promise<void> | undefined} Whichever side ends first ends the transformer, and the other shares the result. */
  #ending;
  #transformer;

  /**
   * @param {Transformer} transformer
   * @param {Promise<unknown>} started
   * @param {Strategy} writableStrategy
   * @param {Strategy} readableStrategy
   */
  constructor(transformer, started, writableStrategy, readableStrategy) {
    this.#transformer = transformer;
    const start = () => adopt(started);
    this.writable = new WritableStreamState(writableStrategy).open({
      start,
      write: (chunk) => this.#write(chunk),
      close: () => this.#endWriting(transformer.flush, () => this.readable.end()),
      abort: (reason) => (host.cancelsTransformers ? adopt(this.#abortWriting(reason)) : this.fail(reason)),
    });
    /** @type {import('./readable.js').AnyReadable} */
    this.readable = new ReadableStreamState(readableStrategy).open({
      start,
      pull: () => this.#setBackpressure(false),
      cancel: (reason) => (host.cancelsTransformers ? this.#endReading(reason) : this.failWriting(reason)),
    });
  }

  /** @param {boolean} hasBackpressure */
  #setBackpressure(hasBackpressure) {
    this.#backpressureChange.resolve();
    this.#backpressureChange = withResolvers();
    this.hasBackpressure = hasBackpressure;
    return this.#backpressureChange.promise;
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    const transform = () =>
      attempt(() => {
        if (this.writable.state === 'erroring') throw this.writable.error;
        return this.#ending ?? this.#transformer.transform(chunk);
      });
    /** @param {unknown} error */
    const fail = (error) => {
      this.fail(error);
      throw error;
    };
    const run = () => promiseThen(transform(), null, fail);
    if (!this.hasBackpressure) return run();
    if (!host.settlesTransformsEarly) return promiseThen(this.#backpressureChange.promise, run);
    // Node saves the microtask that adopting a promise costs.
    return new Promise((resolve, reject) => {
      /** @param {unknown} error */
      const onError = (error) => {
        this.fail(error);
        reject(error);
      };
      promiseThen(this.#backpressureChange.promise, () => void promiseThen(transform(), resolve, onError));
    });
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    requireOpen(this.readable, 'enqueue', 'TransformStreamDefaultController.enqueue');
    try {
      this.readable.enqueue(chunk);
    } catch (error) {
      this.failWriting(error);
      throw this.readable.error;
    }
    if (!this.readable.wantsChunk && !this.hasBackpressure) this.#setBackpressure(true);
  }

  /** @param {unknown} error */
  fail(error) {
    this.readable.fail(error);
    this.failWriting(error);
  }

  /** @param {unknown} error */
  failWriting(error) {
    this.writable.fail(error);
    if (this.hasBackpressure) this.#setBackpressure(false);
  }

  /**
   * @param {() => unknown} lastCall
   * @param {() => void} onDone
   */
  #endWriting(lastCall, onDone) {
    return this.#end(lastCall, this.readable, onDone, (error) => this.readable.fail(error));
  }

  /** @param {unknown} reason */
  #abortWriting(reason) {
    return this.#endWriting(
      () => this.#transformer.cancel(reason),
      () => this.readable.fail(reason),
    );
  }

  /** @param {unknown} reason */
  #endReading(reason) {
    return this.#end(
      () => this.#transformer.cancel(reason),
      this.writable,
      () => this.failWriting(reason),
      (error) => this.failWriting(error),
    );
  }

  /**
   * @param {() => unknown} lastCall
   * @param {{ state: string, error: unknown }} otherSide
   * @param {() => void} onDone
   * @param {(error: unknown) => void} onError
   */
  #end(lastCall, otherSide, onDone, onError) {
    if (this.#ending) return this.#ending;
    /** @type {PromiseWithResolvers<void>} */
    const { promise, resolve, reject } = withResolvers();
    this.#ending = promise;
    promiseThen(
      attempt(lastCall),
      () => {
        if (otherSide.state === 'errored') return reject(otherSide.error);
        onDone();
        resolve();
      },
      (error) => {
        onError(error);
        reject(error);
      },
    );
    return promise;
  }
}

class TransformStreamDefaultController {
  #state;

  /**
   * @param {symbol} key
   * @param {TransformState} state
   */
  constructor(key, state) {
    requireInternal(key, 'TransformStreamDefaultController');
    this.#state = state;
  }

  get desiredSize() {
    return this.#state.readable.desiredSize;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    this.#state.enqueue(chunk);
  }

  /** @param {unknown} [reason] */
  error(reason = undefined) {
    this.#state.fail(reason);
  }

  terminate() {
    this.#state.readable.end();
    this.#state.failWriting(invalidState('terminated'));
  }
}

class TransformStream {
  #state;
  #readable;
  #writable;

  static {
    showAs(this, (stream) => ({
      readable: stream.#readable,
      writable: stream.#writable,
      backpressure: stream.#state.hasBackpressure,
    }));
  }

  /**
   * @param {Record<string, unknown>} [transformer]
   * @param {QueuingStrategy} [writableStrategy]
   * @param {QueuingStrategy} [readableStrategy]
   */
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    const member = 'TransformStream';
    if (!isObject(transformer)) throw typeError(member, 'The transformer is not an object.');
    const [writableWith, readableWith] = [writableStrategy, readableStrategy].map((each) => readStrategy(each, member));
    const [cancel, flush, start, transform] = ['cancel', 'flush', 'start', 'transform'].map((name) =>
      methodOf(transformer, name, member),
    );
    if (transformer.readableType !== undefined || transformer.writableType !== undefined) {
      throw new RangeError('The sides of a transform stream have no type');
    }
    const started = withResolvers();
    /** @type {Transformer} */
    const steps = {
      transform: (chunk) => (transform ? transform(chunk, controller) : this.#state.enqueue(chunk)),
      flush: () => adopt(flush?.(controller)),
      cancel: (reason) => adopt(cancel?.(reason)),
    };
    this.#state = new TransformState(steps, started.promise, writableWith(1), readableWith(0));
    this.#readable = streamOf(this.#state.readable);
    this.#writable = new WritableStream(internal, this.#state.writable);
    const controller = new TransformStreamDefaultController(internal, this.#state);
    const result = start?.(controller);
    started.resolve(host.settlesTransformsEarly ? result : promiseResolve(result));
  }

  get readable() {
    return this.#readable;
  }

  get writable() {
    return this.#writable;
  }
}

defineInterface(TransformStream);
defineInterface(TransformStreamDefaultController);

module.exports = { TransformStream, TransformStreamDefaultController };
