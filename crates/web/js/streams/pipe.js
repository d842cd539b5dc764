'use strict';
// https://streams.spec.whatwg.org/#readable-stream-pipe-to
// The standard says why a pipe stops, and leaves its pace open. Chromium and Node each have a subclass for theirs.

const host = require('../host.js');
const { promiseResolve, promiseThen, withResolvers } = require('../intrinsics.js');
const { queueMicrotask } = require('../runtime.native');
const { markPromiseHandled } = require('../values.native');
const { toDictionary } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { Pen } = require('./writable-state.js');
const { Lease } = require('./readable-state.js');
const { ignore } = require('./promises.js');
const { toInlet } = require('./writable.js');

/**
 * @typedef {InstanceType<typeof import('../abort.js').AbortSignal>} AbortSignal
 * @typedef {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: AbortSignal }} PipeOptions
 * @typedef {{ error: unknown } | undefined} Failure
 * @typedef {(() => Promise<unknown>) | undefined} Action What the other stream must be told.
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
   * @param {import('./readable.js').AnyOutlet} outlet
   * @param {import('./writable.js').AnyInlet} inlet
   * @param {PipeOptions} options
   */
  constructor(outlet, inlet, options) {
    this.outlet = outlet;
    this.inlet = inlet;
    this.lease = new Lease(outlet);
    this.pen = new Pen(inlet);
    this.#options = options;
    outlet.isDisturbed = true;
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
    const { inlet, outlet } = this;
    const { preventAbort, preventCancel } = this.#options;
    const stopBoth = () => {
      const aborted = !preventAbort && inlet.state === 'writable' && inlet.abort(error);
      const cancelled = !preventCancel && outlet.state === 'readable' && outlet.cancel(error);
      return this.both(aborted, cancelled);
    };
    this.#stop(stopBoth, { error });
  }

  stopIfEitherIsOver() {
    const { inlet, outlet } = this;
    if (outlet.state === 'errored') this.onSourceError(outlet.error);
    else if (inlet.state === 'errored') this.onSinkError(inlet.error);
    else if (outlet.state === 'closed') this.onSourceEnd();
    else if (inlet.isClosing || inlet.state === 'closed') this.onSinkError(invalidState('pipeToClosed'));
  }

  /** @param {unknown} error */
  onSourceError = (error) =>
    this.#stop(this.#options.preventAbort ? undefined : () => this.inlet.abort(error), { error });

  /** @param {unknown} error */
  onSinkError = (error) =>
    this.#stop(this.#options.preventCancel ? undefined : () => this.outlet.cancel(error), { error });

  onSourceEnd = () => this.#stop(this.#options.preventClose ? undefined : () => this.#closeSink(), undefined);

  #closeSink() {
    const { inlet } = this;
    if (inlet.isClosing || inlet.state === 'closed') return promiseResolve();
    return inlet.state === 'errored' ? this.pen.closed.promise : inlet.close();
  }

  /** @param {unknown} chunk */
  write(chunk) {
    this.lastWrite = this.inlet.write(chunk, this.pen);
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
    if (this.inlet.state === 'writable' && !this.inlet.isClosing) this.finishAfterWrites(action, failure);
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
    this.pen.release();
    this.lease.release();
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
    promiseThen(this.lease.closed.promise, () => this.#isReading || this.onSourceEnd(), this.onSourceError);
    promiseThen(this.pen.closed.promise, null, this.onSinkError);
    this.#pump();
  }

  #pump() {
    if (this.isStopping || this.inlet.hasFailed) return;
    if (this.inlet.hasBackpressure)
      return void promiseThen(this.pen.ready.promise, () => this.#pump(), this.onSinkError);
    this.#isReading = true;
    this.outlet.read({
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

/** Moves queued chunks in a batch, and goes on in the very tick in which the sink makes room. */
class NodePipe extends Pipe {
  #isWaitingForRoom = false;

  start() {
    if (!this.listenForAbort()) return;
    this.pen.onRoom = () => this.#isWaitingForRoom && this.#pump();
    this.#pump();
    this.stopIfEitherIsOver();
    promiseThen(this.lease.closed.promise, this.onSourceEnd, this.onSourceError);
    promiseThen(this.pen.closed.promise, null, this.onSinkError);
  }

  #pump() {
    const { inlet, outlet } = this;
    this.#isWaitingForRoom = inlet.hasBackpressure;
    if (this.isStopping || this.#isWaitingForRoom) return;
    if (!outlet.isBytes && !outlet.queue.isEmpty) return this.#moveBatch();
    outlet.read({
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
    const { inlet, outlet } = this;
    const mayGoOn = () => !this.isStopping && !inlet.hasBackpressure && inlet.state === 'writable' && !inlet.isClosing;
    do this.write(outlet.take());
    while (!outlet.queue.isEmpty && mayGoOn());
    outlet.pullIfWanted();
    this.#isWaitingForRoom = inlet.hasBackpressure;
    if (outlet.state !== 'closed' && !this.#isWaitingForRoom) queueMicrotask(() => this.#pump());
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
 * @param {import('./readable.js').AnyOutlet} outlet
 * @param {unknown} destination
 * @param {PipeOptions | undefined} options
 * @param {string} member
 */
function pipe(outlet, destination, options, member) {
  const inlet = toInlet(destination, member);
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options, member);
  if (signal !== undefined) require('../abort.js').toAbortSignal(signal, member);
  if (outlet.lease) throw invalidState('pipeLocked', member);
  if (inlet.pen) throw invalidState('pipeToLocked', member);
  const running = new (host.pipesInBatches ? NodePipe : ChromiumPipe)(outlet, inlet, {
    preventAbort,
    preventCancel,
    preventClose,
    signal,
  });
  running.start();
  return running.outcome.promise;
}

module.exports = { pipe };
