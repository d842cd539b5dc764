'use strict';

// A pipeline joins each stage to the next, and counts the ends that it is still waiting for. The first error destroys
// every stream; the callback comes a tick after the count reaches zero.

const { apply, withResolvers } = require('#web/intrinsics.js');
const { codedError, describeReceived, invalidArgType, missingArgs } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateAbortSignal } = require('../internal/validate.js');
const errors = require('./errors.js');
const { finished, onAbort } = require('./finished.js');
const { destroyAny, hasEnded, hasReadSide, isReadable, isStream } = require('./status.js');

/** @import { Signal } from '../events/types.js' */
/** @import { AnyStream, Callback, Chunk, Destination, Failure, Readable } from './types.js' */
/** @typedef {any} Stage A stream, an iterable, or a function that returns an iterable or a promise. */
/** @typedef {(error: Failure | undefined, value: unknown) => void} PipelineCallback */

/** @param {Stage} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';
/** @param {Stage} value */
const isIterable = (value) => isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';

/** Such an error follows from another, which is the one to report. @param {Failure} error */
const isConsequence = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';

/** @param {string} expected @param {string} role @param {unknown} value */
function badReturnValue(expected, role, value) {
  const message = `Expected ${expected} to be returned from the "${role}" function but got ${describeReceived(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** Web streams, promises and the like take part as streams. @param {Stage} stage @param {number} index */
function asStage(stage, index) {
  const isUsable = isStream(stage) || typeof stage === 'function' || (index === 0 && isIterable(stage));
  return isUsable ? stage : require('./compose.js').duplexFrom(stage);
}

/** @param {Stage} source */
function asIterable(source) {
  if (isIterable(source)) return source;
  if (!hasReadSide(source)) throw invalidArgType('val', ['Readable', 'Iterable', 'AsyncIterable'], source);
  return (async function* () {
    yield* require('./iterator.js').iterate(source, true);
  })();
}

/**
 * Writes an iterable's chunks to a stream, at the stream's pace.
 * @param {AsyncIterable<Chunk> | Iterable<Chunk>} source @param {Destination} destination @param {boolean} end
 * @param {Callback} callback
 */
async function pumpToStream(source, destination, end, callback) {
  /** @type {Failure | undefined} */
  let failure;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiter;
  /** @type {Callback} */
  function wake(error) {
    failure = error || failure;
    if (failure) waiter?.reject(failure);
    else waiter?.resolve();
    waiter = undefined;
  }
  function progress() {
    const { promise } = (waiter = withResolvers());
    if (failure) wake();
    return promise;
  }
  destination.on('drain', wake);
  const unwatch = finished(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await progress();
    for await (const chunk of source) if (!destination.write(chunk)) await progress();
    if (end) {
      destination.end();
      await progress();
    }
    callback();
  } catch (error) {
    callback(errors.combine(failure, error));
  } finally {
    unwatch();
    destination.removeListener('drain', wake);
  }
}

class Pipeline {
  #callback;
  #endsAwaited = 0;
  /** @type {Failure | undefined} */
  #error;
  /** @type {unknown} What a last stage that is a function resolved to. */
  #value;
  /** @type {((error: Failure | undefined) => void)[]} */
  #teardowns = [];
  /** @type {(() => void)[]} Remove our listeners from the last stream, which the program may go on reading. */
  #releases = [];
  /** @type {{ signal: unknown, abort(): void } | undefined} Tells stages that are functions to stop. */
  #controller;
  #isStopped = false;
  /** @type {(() => void) | undefined} */
  #forgetSignal;

  /** @param {PipelineCallback} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** @param {Stage[]} stages @param {Signal | undefined} signal @param {boolean} endsLast */
  run(stages, signal, endsLast) {
    const abort = () => this.#stop(errors.aborted(signal ?? { reason: undefined }));
    if (signal) this.#forgetSignal = onAbort(signal, abort);
    /** @type {Stage} */
    let output;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const end = !isLast || endsLast;
      if (isStream(stage)) {
        if (stages[index + 1]?.closed || stages[index + 1]?.destroyed) throw errors.pipeToClosed();
        this.#supervise(stage, index === 0, isLast, end);
      }
      if (index === 0) {
        output = this.#open(stage);
      } else if (typeof stage === 'function') {
        output = stage(asIterable(output), this.#functionOptions());
        if (isLast) output = this.#collect(output, end);
        else if (!isAsyncIterable(output)) throw badReturnValue('AsyncIterable', `transform[${index - 1}]`, output);
      } else {
        this.#connect(output, /** @type {Destination} */ (stage), isLast, end);
        output = stage;
      }
    }
    if (this.#isStopped || signal?.aborted) nextTick(abort);
    return output;
  }

  #functionOptions() {
    this.#controller ??= new (require('#web/abort.js').AbortController)();
    if (this.#isStopped) this.#controller.abort();
    return { signal: this.#controller.signal };
  }

  /** @param {Stage} stage */
  #open(stage) {
    if (typeof stage !== 'function') return stage;
    const source = stage(this.#functionOptions());
    if (!isIterable(source)) throw badReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
    return source;
  }

  /** @param {AnyStream} stream @param {boolean} isFirst @param {boolean} isLast @param {boolean} end */
  #supervise(stream, isFirst, isLast, end) {
    const unwatch = end ? this.#destroyOnStop(stream, { readable: !isLast, writable: !isFirst }) : undefined;
    /** @type {Callback} */
    const onError = (error) => {
      if (error && !isConsequence(error)) this.#stop(error);
    };
    stream.on('error', onError);
    if (!isLast || !isReadable(stream)) return;
    this.#releases.push(() => {
      unwatch?.();
      stream.removeListener('error', onError);
    });
  }

  /**
   * Destroys the stream when the pipeline stops, unless the stream has finished.
   * @param {AnyStream} stream
   * @param {{ readable: boolean, writable: boolean }} sides
   */
  #destroyOnStop(stream, sides) {
    let isDone = false;
    stream.on('close', () => (isDone = true));
    this.#teardowns.push((error) => isDone || destroyAny(stream, error || errors.destroyed('pipe')));
    return finished(stream, sides, (error) => (isDone = !error));
  }

  /** @param {Stage} source @param {Destination} destination @param {boolean} isLast @param {boolean} end */
  #connect(source, destination, isLast, end) {
    if (hasReadSide(source)) {
      const unwatch = this.#pipe(source, destination, end);
      if (isLast && isReadable(destination)) this.#releases.push(unwatch);
    } else if (isIterable(source)) {
      pumpToStream(source, destination, end, this.#awaitEnd());
    } else {
      throw invalidArgType(
        'val',
        ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'],
        source,
      );
    }
  }

  /** @param {Readable} source @param {Destination} destination @param {boolean} end */
  #pipe(source, destination, end) {
    const [onSourceDone, onDestinationDone] = [this.#awaitEnd(), this.#awaitEnd()];
    let isEnded = false;
    function endDestination() {
      isEnded = true;
      destination.end();
    }
    destination.on('close', () => isEnded || this.#stop(errors.prematureClose()));
    source.pipe(destination, { end: false });
    if (!end) onDestinationDone();
    else if (hasEnded(source)) nextTick(endDestination);
    else source.once('end', endDestination);

    finished(source, { readable: true, writable: false }, (error) => {
      // Some sources emit 'close' while their last chunks are still in the buffer.
      const { ended, errored, errorEmitted } = /** @type {Record<string, any>} */ (source._readableState ?? {});
      const isStillDraining = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && ended && !errored && !errorEmitted;
      if (isStillDraining) source.once('end', onSourceDone).once('error', onSourceDone);
      else onSourceDone(error);
    });
    return finished(destination, { readable: false, writable: true }, onDestinationDone);
  }

  /** A pipeline returns a stream even when it ends in a function. @param {Stage} result @param {boolean} end */
  #collect(result, end) {
    const output = new (require('./transform.js').PassThrough)({ objectMode: true });
    const then = result?.then;
    if (typeof then === 'function') {
      const onDone = this.#awaitEnd();
      apply(then, result, [
        (/** @type {unknown} */ value) => {
          this.#value = value;
          if (value != null) output.write(value);
          if (end) output.end();
          nextTick(onDone);
        },
        (/** @type {Failure} */ error) => {
          output.destroy(error);
          nextTick(onDone, error);
        },
      ]);
    } else if (isAsyncIterable(result)) {
      pumpToStream(result, output, end, this.#awaitEnd());
    } else {
      throw badReturnValue('AsyncIterable or Promise', 'destination', result);
    }
    this.#releases.push(this.#destroyOnStop(output, { readable: false, writable: true }));
    return output;
  }

  /** @returns {Callback} */
  #awaitEnd() {
    this.#endsAwaited++;
    return (error) => {
      const isLast = --this.#endsAwaited === 0;
      if (error || this.#error || isLast) this.#stop(error);
      if (!isLast) return;
      if (!this.#error) for (const release of this.#releases) release();
      nextTick(this.#callback, this.#error, this.#value);
    };
  }

  /** @param {Failure | null | undefined} error */
  #stop(error) {
    if (error && (!this.#error || isConsequence(this.#error))) this.#error = error;
    while (this.#teardowns.length > 0) this.#teardowns.shift()?.(this.#error);
    this.#forgetSignal?.();
    this.#isStopped = true;
    this.#controller?.abort();
  }
}

/** @param {Stage[]} args @param {PipelineCallback} callback @param {{ signal?: Signal, end?: boolean }} [options] */
function runPipeline(args, callback, options) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw missingArgs('streams');
  validateAbortSignal(options?.signal, 'options.signal');
  return new Pipeline(callback).run(stages.map(asStage), options?.signal, options?.end !== false);
}

module.exports = { badReturnValue, runPipeline, isIterable };
