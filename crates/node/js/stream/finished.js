'use strict';

// `finished` calls back once, when the sides that it watches are done, or can no longer be. Where a stream is sure to
// emit 'close' after that, it waits for 'close', so that the stream's resources are free by then.

const { apply } = require('#web/intrinsics.js');
const { nextTick } = require('../ticks.native');
const { validateAbortSignal, validateFunction, validateObject } = require('../internal/validate.js');
const errors = require('./errors.js');
const status = require('./status.js');
const { Subscriptions } = require('./subscriptions.js');

/** @import { Signal } from '../events/types.js' */
/** @import { AnyStream, Callback, Failure, FinishedOptions } from './types.js' */

/** @param {Signal} signal @param {() => void} listener @returns {() => void} Removes the listener. */
const onAbort = (signal, listener) =>
  require('../events/targets.js').addAbortListener(signal, listener)[Symbol.dispose];

class EndOfStream {
  #stream;
  /** @type {Callback | undefined} Until it is called or cancelled. */
  #callback;
  #subscriptions = new Subscriptions();
  /** @type {(() => void) | undefined} */
  #forgetSignal;
  #watchesRead;
  #watchesWrite;
  #isReadDone;
  #isWriteDone;
  #expectsClose;

  /** @param {AnyStream} stream @param {FinishedOptions} options @param {Callback} callback */
  constructor(stream, options, callback) {
    const [hasRead, hasWrite] = [status.hasReadSide(stream), status.hasWriteSide(stream)];
    this.#stream = stream;
    this.#callback = callback;
    this.#watchesRead = options.readable ?? hasRead;
    this.#watchesWrite = options.writable ?? hasWrite;
    this.#isReadDone = !this.#watchesRead || status.isReadableFinished(stream);
    this.#isWriteDone = !this.#watchesWrite || status.isWritableFinished(stream);
    const state = status.stateOf(stream);
    const closesItself = Boolean(state?.autoDestroy && state.emitClose && state.closed === false);
    this.#expectsClose = closesItself && hasRead === this.#watchesRead && hasWrite === this.#watchesWrite;
  }

  /** @param {FinishedOptions} options */
  start({ signal, error: listensForErrors }) {
    const stream = this.#stream;
    const outcome = this.#outcomeSoFar();
    if (outcome !== undefined) {
      // An error that is still to be emitted has been reported here, and must not crash the program.
      if (listensForErrors !== false) this.#subscriptions.add(stream, 'error', () => {});
      return nextTick(() => this.#conclude(outcome));
    }
    if (signal?.aborted)
      return nextTick((/** @type {Failure} */ error) => this.#conclude(error), errors.aborted(signal));

    const onClose = () => this.#conclude(this.#outcomeOfClose());
    const { aborted } = /** @type {Record<string, any>} */ (stream);
    // A message of HTTP is over once it is aborted, well before its socket closes.
    if (!this.#expectsClose && typeof aborted === 'boolean') this.#subscriptions.add(stream, 'aborted', onClose);
    if (status.isClientRequest(stream)) {
      if (!this.#expectsClose) this.#subscriptions.add(stream, 'abort', onClose);
    } else if (this.#watchesWrite && !stream._writableState) {
      // The oldest streams have no 'finish'.
      for (const name of ['end', 'close'])
        this.#subscriptions.add(stream, name, () => stream.writable || this.#onFinish());
    }
    this.#subscriptions.add(stream, 'end', () => this.#onEnd());
    this.#subscriptions.add(stream, 'finish', () => this.#onFinish());
    if (listensForErrors !== false) this.#subscriptions.add(stream, 'error', (error) => this.#conclude(error));
    this.#subscriptions.add(stream, 'close', onClose);
    if (!signal) return;
    this.#forgetSignal = onAbort(signal, () => {
      this.#subscriptions.cancel();
      this.#conclude(errors.aborted(signal));
    });
  }

  cancel() {
    this.#callback = undefined;
    this.#subscriptions.cancel();
  }

  /** @returns {Failure | null | undefined} Undefined while there is an event to wait for. */
  #outcomeSoFar() {
    const stream = this.#stream;
    const state = status.stateOf(stream);
    if (typeof stream.closed === 'boolean' ? stream.closed : state?.closed) return this.#outcomeOfClose();
    if (state?.errorEmitted) return this.#expectsClose ? undefined : status.errorOf(stream);

    const [isReadable, isWritable] = [status.isReadable(stream), status.isWritable(stream)];
    const writingIsOver =
      (status.isWritableFinished(stream) || isWritable === false) && !stream._writableState?.pendingcb;
    const readingIsOver = status.isReadableFinished(stream) || isReadable === false;
    const isOver =
      (!this.#watchesRead && writingIsOver && (!this.#expectsClose || isReadable)) ||
      (!this.#watchesWrite && readingIsOver && (!this.#expectsClose || isWritable));
    return isOver ? status.errorOf(stream) : undefined;
  }

  #outcomeOfClose() {
    const stream = this.#stream;
    const canFlow =
      status.hasReadSide(stream) && typeof stream.pause === 'function' && typeof stream.resume === 'function';
    const isCutShort =
      (!this.#isReadDone && canFlow && !status.isReadableFinished(stream)) ||
      (!this.#isWriteDone && !status.isWritableFinished(stream));
    return status.errorOf(stream) ?? (isCutShort ? errors.prematureClose() : null);
  }

  #onEnd() {
    this.#isReadDone = true;
    this.#onSideDone(this.#stream.writable && !this.#watchesWrite);
  }

  #onFinish() {
    this.#isWriteDone = true;
    this.#onSideDone(this.#stream.readable && !this.#watchesRead);
  }

  /** @param {boolean | undefined} staysOpen The other side, which is not watched, is still in use. */
  #onSideDone(staysOpen) {
    // A stream that the program destroyed may never emit 'close'.
    if (this.#stream.destroyed) this.#expectsClose = false;
    if ((staysOpen || !this.#expectsClose) && this.#isReadDone && this.#isWriteDone) this.#conclude(null);
  }

  /** @param {Failure | null} error */
  #conclude(error) {
    const callback = this.#callback;
    this.#callback = undefined;
    this.#forgetSignal?.();
    if (callback) apply(callback, this.#stream, error === null ? [] : [error]);
  }
}

/**
 * @param {AnyStream} stream @param {[Callback] | [FinishedOptions | null | undefined, Callback]} rest
 * @returns {() => void} Removes the listeners, which otherwise stay to absorb late errors.
 */
function finished(stream, ...rest) {
  const options = (rest.length > 1 ? /** @type {FinishedOptions} */ (rest[0]) : undefined) ?? {};
  const callback = /** @type {Callback} */ (rest[rest.length > 1 ? 1 : 0]);
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  if (!status.isStream(stream)) return watchWebStream(stream, callback);
  const watch = new EndOfStream(stream, options, callback);
  watch.start(options);
  return () => watch.cancel();
}

/** @param {unknown} stream @param {Callback} callback */
function watchWebStream(stream, callback) {
  const { closedPromiseOf, report } = require('./adapters.js');
  const closed = closedPromiseOf(stream);
  if (!closed) throw errors.notStream(stream);
  report(closed, (...outcome) => apply(callback, stream, outcome));
  return () => void (callback = () => {});
}

/** @template {AnyStream} T @param {Signal} signal @param {T} stream */
function addAbortSignal(signal, stream) {
  if (signal === undefined) throw require('../internal/errors.js').invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (!status.isStream(stream)) throw errors.notStream(stream);
  const abort = () => stream.destroy?.(errors.aborted(signal));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

module.exports = { finished, addAbortSignal, onAbort };
