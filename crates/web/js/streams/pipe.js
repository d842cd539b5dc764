'use strict';
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
// The standard says when a pipe stops, but not when it reads. One subclass follows Chromium in that, and one Node.

const host = require('../host.js');
const { promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { queueMicrotask } = require('../runtime.native');
const { markPromiseHandled } = require('../values.native');
const { toDictionary } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { WriterState } = require('./writable-state.js');
const { ReaderState } = require('./readable-state.js');
const { ignore } = require('./promises.js');
const { toWritableState } = require('./writable.js');

/**
 * @typedef {InstanceType<typeof import('../abort.js').AbortSignal>} AbortSignal
 * @typedef {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: AbortSignal }} PipeOptions
 * @typedef {{ error: unknown } | undefined} Failure
 * @typedef {(() => Promise<unknown>) | undefined} Action The abort, cancel or close to pass on to the other stream.
 */

class Pipe {
  /** @type {PromiseWithResolvers<void>} */
  outcome = withResolvers();
  /** @type {Promise<void> | undefined} */
  lastWrite;
  isStopping = false;
  #stopListening = ignore;
  #options;

  /**
   * @param {import('./readable.js').AnyReadable} readable
   * @param {import('./writable.js').AnyWritable} writable
   * @param {PipeOptions} options
   */
  constructor(readable, writable, options) {
    this.readable = readable;
    this.writable = writable;
    this.reader = new ReaderState(readable);
    this.writer = new WriterState(writable);
    this.#options = options;
    readable.isDisturbed = true;
  }

  /** @returns {boolean} false if the signal has already stopped the pipe */
  listenForAbort() {
    const { signal } = this.#options;
    if (signal?.aborted) this.#onAbort(signal.reason);
    else if (signal) this.#stopListening = require('../abort.js').onAbort(signal, () => this.#onAbort(signal.reason));
    return !this.isStopping;
  }

  /** @param {unknown} error */
  #onAbort(error) {
    const { writable, readable } = this;
    const { preventAbort, preventCancel } = this.#options;
    const stopBoth = () => {
      const aborted = !preventAbort && writable.state === 'writable' && writable.abort(error);
      const cancelled = !preventCancel && readable.state === 'readable' && readable.cancel(error);
      return this.both(aborted, cancelled);
    };
    this.#stop(stopBoth, { error });
  }

  stopIfEitherIsOver() {
    const { writable, readable } = this;
    if (readable.state === 'errored') this.onSourceError(readable.error);
    else if (writable.state === 'errored') this.onSinkError(writable.error);
    else if (readable.state === 'closed') this.onSourceEnd();
    else if (writable.isClosing || writable.state === 'closed') this.onSinkError(invalidState('pipeToClosed'));
  }

  /** @param {unknown} error */
  onSourceError = (error) =>
    this.#stop(this.#options.preventAbort ? undefined : () => this.writable.abort(error), { error });

  /** @param {unknown} error */
  onSinkError = (error) =>
    this.#stop(this.#options.preventCancel ? undefined : () => this.readable.cancel(error), { error });

  onSourceEnd = () => this.#stop(this.#options.preventClose ? undefined : () => this.#closeSink(), undefined);

  #closeSink() {
    const { writable } = this;
    if (writable.isClosing || writable.state === 'closed') return promiseResolve();
    return writable.state === 'errored' ? this.writer.closed.promise : writable.close();
  }

  /** @param {unknown} chunk */
  write(chunk) {
    this.lastWrite = this.writable.write(chunk, this.writer);
    markPromiseHandled(this.lastWrite);
    return this.lastWrite;
  }

  /**
   * @param {Action} action
   * @param {Failure} failure
   */
  #stop(action, failure) {
    if (this.isStopping) return;
    this.isStopping = true;
    if (this.writable.state === 'writable' && !this.writable.isClosing) this.finishAfterWrites(action, failure);
    else this.finishAfter(action?.(), failure);
  }

  /**
   * @param {Promise<unknown> | undefined} work
   * @param {Failure} failure
   */
  finishAfter(work, failure) {
    if (!work) return this.finish(failure);
    promiseThen(
      work,
      () => this.finish(failure),
      (error) => this.finish({ error }),
    );
  }

  /** @param {Failure} failure */
  finish(failure) {
    this.writer.release();
    this.reader.release();
    this.#stopListening();
    if (failure) this.outcome.reject(failure.error);
    else this.outcome.resolve();
  }

  /**
   * @param {unknown[]} results
   * @returns {Promise<unknown>}
   */
  both(...results) {
    return Promise.all(results);
  }

  /**
   * @param {Action} action
   * @param {Failure} failure
   */
  finishAfterWrites(action, failure) {
    const written = this.lastWrite ? promiseThen(this.lastWrite, ignore, ignore) : promiseResolve();
    this.finishAfter(action ? promiseThen(written, action) : written, failure);
  }
}

/** Reads a chunk whenever the writer's `ready` says that there is room. */
class ChromiumPipe extends Pipe {
  #isReading = false;

  start() {
    if (this.listenForAbort()) this.stopIfEitherIsOver();
    if (this.isStopping) return;
    promiseThen(this.reader.closed.promise, () => this.#isReading || this.onSourceEnd(), this.onSourceError);
    promiseThen(this.writer.closed.promise, null, this.onSinkError);
    this.#pump();
  }

  #pump() {
    if (this.isStopping || this.writable.hasFailed) return;
    if (this.writable.hasBackpressure)
      return void promiseThen(this.writer.ready.promise, () => this.#pump(), this.onSinkError);
    this.#isReading = true;
    this.readable.read({
      onChunk: (chunk) =>
        queueMicrotask(() => {
          this.#isReading = false;
          promiseThen(this.write(chunk), null, this.onSinkError);
          this.#pump();
        }),
      onEnd: this.onSourceEnd,
      onError: this.onSourceError,
    });
  }
}

/** Moves queued chunks in a batch, and goes on in the same microtask in which backpressure ends. */
class NodePipe extends Pipe {
  #isWaitingForReady = false;

  start() {
    if (!this.listenForAbort()) return;
    this.writer.onReady = () => this.#isWaitingForReady && this.#pump();
    this.#pump();
    this.stopIfEitherIsOver();
    promiseThen(this.reader.closed.promise, this.onSourceEnd, this.onSourceError);
    promiseThen(this.writer.closed.promise, null, this.onSinkError);
  }

  #pump() {
    const { writable, readable } = this;
    this.#isWaitingForReady = writable.hasBackpressure;
    if (this.isStopping || this.#isWaitingForReady) return;
    if (!readable.isBytes && !readable.queue.isEmpty) return this.#moveBatch();
    readable.read({
      // A chunk that the source is enqueuing must not reach the sink inside that call.
      onChunk: (chunk) =>
        queueMicrotask(() => {
          this.write(chunk);
          this.#pump();
        }),
      onEnd: ignore,
      onError: ignore,
    });
  }

  #moveBatch() {
    const { writable, readable } = this;
    const mayGoOn = () =>
      !this.isStopping && !writable.hasBackpressure && writable.state === 'writable' && !writable.isClosing;
    do this.write(readable.take());
    while (!readable.queue.isEmpty && mayGoOn());
    readable.pullIfWanted();
    this.#isWaitingForReady = writable.hasBackpressure;
    if (readable.state !== 'closed' && !this.#isWaitingForReady) queueMicrotask(() => this.#pump());
  }

  /**
   * @override
   * @param {unknown[]} results
   */
  both(...results) {
    return promiseThen(Promise.all(results.map((result) => promiseThen(promiseResolve(result), ignore))), ignore);
  }

  /**
   * @override
   * @param {Action} action
   * @param {Failure} failure
   */
  finishAfterWrites(action, failure) {
    const awaited = this.lastWrite;
    const goOn = () =>
      awaited === this.lastWrite ? this.finishAfter(action?.(), failure) : this.finishAfterWrites(action, failure);
    promiseThen(awaited ?? promiseResolve(), goOn, (error) => this.finish({ error }));
  }
}

/**
 * @param {import('./readable.js').AnyReadable} readable
 * @param {unknown} destination
 * @param {PipeOptions | undefined} options
 * @param {string} member
 */
function pipe(readable, destination, options, member) {
  const writable = toWritableState(destination, member);
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options, member);
  if (signal !== undefined) require('../abort.js').toAbortSignal(signal, member);
  if (readable.reader) throw invalidState('pipeLocked', member);
  if (writable.writer) throw invalidState('pipeToLocked', member);
  const settings = { preventAbort, preventCancel, preventClose, signal };
  const running = new (host.pipesInBatches ? NodePipe : ChromiumPipe)(readable, writable, settings);
  running.start();
  return running.outcome.promise;
}

module.exports = { pipe };
