'use strict';
// https://streams.spec.whatwg.org/#ts

const host = require('../host.js');
const { promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { defineInterface, internal, isObject, requireInternal, showAs, typeError } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { Inlet } = require('./writable-state.js');
const { Outlet } = require('./readable-state.js');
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
class Joint {
  isBlocked = true;
  /** @type {PromiseWithResolvers<void>} Settles when `isBlocked` next changes. */
  #change = withResolvers();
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
    this.inlet = new Inlet(writableStrategy).open({
      start,
      write: (chunk) => this.#write(chunk),
      close: () => this.#endWriting(transformer.flush, () => this.outlet.end()),
      abort: (reason) => (host.cancelsTransformers ? adopt(this.#abortWriting(reason)) : this.fail(reason)),
    });
    /** @type {import('./readable.js').AnyOutlet} */
    this.outlet = new Outlet(readableStrategy).open({
      start,
      pull: () => this.#setBlocked(false),
      cancel: (reason) => (host.cancelsTransformers ? this.#endReading(reason) : this.failWriting(reason)),
    });
  }

  /** @param {boolean} isBlocked */
  #setBlocked(isBlocked) {
    this.#change.resolve();
    this.#change = withResolvers();
    this.isBlocked = isBlocked;
    return this.#change.promise;
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    const transform = () =>
      attempt(() => {
        if (this.inlet.state === 'erroring') throw this.inlet.error;
        return this.#ending ?? this.#transformer.transform(chunk);
      });
    /** @param {unknown} error */
    const fail = (error) => {
      this.fail(error);
      throw error;
    };
    const run = () => promiseThen(transform(), null, fail);
    if (!this.isBlocked) return run();
    if (!host.settlesTransformsEarly) return promiseThen(this.#change.promise, run);
    // Node saves the tick that adopting a promise costs.
    return new Promise((resolve, reject) => {
      /** @param {unknown} error */
      const onError = (error) => {
        this.fail(error);
        reject(error);
      };
      promiseThen(this.#change.promise, () => void promiseThen(transform(), resolve, onError));
    });
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    requireOpen(this.outlet, 'enqueue', 'TransformStreamDefaultController.enqueue');
    try {
      this.outlet.enqueue(chunk);
    } catch (error) {
      this.failWriting(error);
      throw this.outlet.error;
    }
    if (!this.outlet.wantsChunk && !this.isBlocked) this.#setBlocked(true);
  }

  /** @param {unknown} error */
  fail(error) {
    this.outlet.fail(error);
    this.failWriting(error);
  }

  /** @param {unknown} error */
  failWriting(error) {
    this.inlet.fail(error);
    if (this.isBlocked) this.#setBlocked(false);
  }

  /**
   * @param {() => unknown} lastCall
   * @param {() => void} tellReader
   */
  #endWriting(lastCall, tellReader) {
    return this.#end(lastCall, this.outlet, tellReader, (error) => this.outlet.fail(error));
  }

  /** @param {unknown} reason */
  #abortWriting(reason) {
    return this.#endWriting(
      () => this.#transformer.cancel(reason),
      () => this.outlet.fail(reason),
    );
  }

  /** @param {unknown} reason */
  #endReading(reason) {
    return this.#end(
      () => this.#transformer.cancel(reason),
      this.inlet,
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
  #joint;

  /**
   * @param {symbol} key
   * @param {Joint} joint
   */
  constructor(key, joint) {
    requireInternal(key, 'TransformStreamDefaultController');
    this.#joint = joint;
  }

  get desiredSize() {
    return this.#joint.outlet.desiredSize;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    this.#joint.enqueue(chunk);
  }

  /** @param {unknown} [reason] */
  error(reason = undefined) {
    this.#joint.fail(reason);
  }

  terminate() {
    this.#joint.outlet.end();
    this.#joint.failWriting(invalidState('terminated'));
  }
}

class TransformStream {
  #joint;
  #readable;
  #writable;

  static {
    showAs(this, (stream) => ({
      readable: stream.#readable,
      writable: stream.#writable,
      backpressure: stream.#joint.isBlocked,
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
      transform: (chunk) => (transform ? transform(chunk, controller) : this.#joint.enqueue(chunk)),
      flush: () => adopt(flush?.(controller)),
      cancel: (reason) => adopt(cancel?.(reason)),
    };
    this.#joint = new Joint(steps, started.promise, writableWith(1), readableWith(0));
    this.#readable = streamOf(this.#joint.outlet);
    this.#writable = new WritableStream(internal, this.#joint.inlet);
    const controller = new TransformStreamDefaultController(internal, this.#joint);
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
