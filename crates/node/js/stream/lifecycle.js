'use strict';

// The state that a stream's readable and writable sides share, from construction to close:
//
//     _construct → in use → destroy() → _destroy → (a tick) → 'error' → 'close'

const { nextTick } = require('../ticks.native');
const errors = require('./errors.js');
const { LIFECYCLE } = require('./state.js');

/** @import { AnyStream, Callback, Failure, Options } from './types.js' */

class Lifecycle {
  constructed = true;
  destroyed = false;
  closed = false;
  /** @type {Failure | null} The first error. */
  errored = null;
  errorEmitted = false;
  closeEmitted = false;

  #stream;
  /** @type {((constructError?: Failure | null) => void) | undefined} A `destroy` that waits for `_construct`. */
  #postponedTeardown;

  /** @param {AnyStream} stream @param {Options | undefined} options */
  constructor(stream, options) {
    this.#stream = stream;
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }

  /** Undefined for a stream of another implementation. @param {AnyStream} stream */
  static of(stream) {
    return (stream._writableState ?? stream._readableState)?.[LIFECYCLE];
  }

  /** Whether `_read` and `_write` may be called. */
  get isUsable() {
    return this.constructed && !this.destroyed && !this.errored;
  }

  /** Holds all work back until the stream's `_construct` is done. */
  construct() {
    if (!this.constructed) return;
    this.constructed = false;
    let isCalled = false;
    /** @type {Callback} */
    const onConstructed = (error) => {
      if (isCalled) return this.fail(error ?? errors.calledTwice());
      isCalled = this.constructed = true;
      if (this.destroyed) return this.#postponedTeardown?.(error);
      if (error) return this.fail(error, true);
      this.#stream._readableState?.start();
      this.#stream._writableState?.start();
    };
    nextTick(() => {
      try {
        this.#stream._construct?.((error) => nextTick(onConstructed, error));
      } catch (error) {
        nextTick(onConstructed, error);
      }
    });
  }

  /** @param {Failure | null | undefined} error */
  record(error) {
    if (error) this.errored ||= error;
  }

  /**
   * Destroys the stream, or only reports the error if it opted out of `autoDestroy`.
   * @param {Failure} error
   * @param {boolean} [onTick] The caller has had no chance to listen yet.
   */
  fail(error, onTick = false) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.#stream.destroy?.(error);
    } else if (error) {
      this.record(error);
      if (onTick) nextTick(() => this.#emitError(error));
      else this.#emitError(error);
    }
  }

  /** Each side calls this after its last event. */
  destroyIfDone() {
    const { _readableState: input, _writableState: output } = this.#stream;
    const isReading = input && !input.endEmitted && input.readable !== false;
    const isWriting = output && !output.finished && output.writable !== false;
    if (this.autoDestroy && !isReading && !isWriting) this.#stream.destroy?.();
  }

  /** @param {Failure | null | undefined} error @param {Callback} [callback] */
  destroy(error, callback) {
    if (this.destroyed) {
      if (typeof callback === 'function') callback();
      return;
    }
    this.#stream._writableState?.abandon();
    this.record(error);
    this.destroyed = true;
    if (this.constructed) this.#tearDown(error, callback);
    else this.#postponedTeardown = (constructError) => this.#tearDown(errors.combine(constructError, error), callback);
  }

  /** For a socket that connects again, and for stdio, which cannot be closed. */
  undestroy() {
    this.constructed = true;
    this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
    this.errored = null;
    this.#stream._readableState?.undestroy();
    this.#stream._writableState?.undestroy();
  }

  /** @param {Failure | null | undefined} cause @param {Callback} [callback] */
  #tearDown(cause, callback) {
    let isCalled = false;
    /** @type {Callback} */
    const onClosed = (error) => {
      if (isCalled) return;
      isCalled = this.closed = true;
      this.record(error);
      if (typeof callback === 'function') callback(error);
      nextTick(() => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.#stream.emit('close');
      });
    };
    try {
      this.#stream._destroy?.(cause || null, onClosed);
    } catch (error) {
      onClosed(error);
    }
  }

  /** @param {Failure} error */
  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.#stream.emit('error', error);
  }
}

module.exports = { Lifecycle };
