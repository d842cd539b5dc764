'use strict';
// Between Node's streams and web streams.

const { ReadableStream, readableStateOf } = require('#web/streams/readable.js');
const { WritableStream, writableStateOf } = require('#web/streams/writable.js');
const { withResolvers } = require('#web/intrinsics.js');
const { markPromiseHandled } = require('#web/values.native');
const { AbortError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { Duplex } = require('./duplex.js');
const { finished } = require('./finished.js');
const { Readable } = require('./readable.js');
const { destroyAny } = require('./status.js');
const { Writable } = require('./writable.js');

/** @import * as types from './types.js' */

/** @param {types.Failure} error */
const asAbort = (error) =>
  error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

/** A throw in the callback must not become a rejection. @param {Promise<unknown>} promise @param {types.Callback} callback */
const report = (promise, callback) =>
  void promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error),
  );

/** @param {types.Readable} source @param {{ strategy?: object, type?: 'bytes' }} [options] */
function readableToWeb(source, { strategy, type } = {}) {
  if (!source?._readableState) throw invalidArgType('streamReadable', 'stream.Readable', source);
  const { readableObjectMode: isObjects, readableHighWaterMark: highWaterMark } = source;
  let isCancelled = false;
  /** @param {any} controller */
  function start(controller) {
    source.pause().on('data', (chunk) => {
      if (!isCancelled) controller.enqueue(!isObjects && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) source.pause();
    });
    finished(source, { writable: false }, (error) =>
      error ? controller.error(asAbort(error)) : isCancelled || controller.close(),
    );
  }
  /** @param {any} reason */
  function cancel(reason) {
    isCancelled = true;
    destroyAny(source, reason);
  }
  const size = isObjects || type ? undefined : (/** @type {Uint8Array} */ chunk) => chunk.length;
  return new ReadableStream(
    { type, start, pull: () => void source.resume(), cancel },
    strategy ?? { highWaterMark, size },
  );
}

/** @param {types.Writable} sink */
function writableToWeb(sink) {
  if (typeof sink?.write !== 'function') throw invalidArgType('streamWritable', 'stream.Writable', sink);
  const over = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
  /** @type {PromiseWithResolvers<void> | undefined} */
  let room;
  markPromiseHandled(over.promise);
  sink.on('drain', () => room?.resolve());
  /** @param {any} controller */
  const start = (controller) =>
    void finished(sink, { readable: false }, (error) => {
      if (error) for (const waiter of [room, over]) waiter?.reject(asAbort(error));
      else over.resolve();
      controller.error(error ? asAbort(error) : new AbortError());
    });
  const write = (/** @type {unknown} */ chunk) => (sink.write(chunk) ? undefined : (room = withResolvers()).promise);
  const close = () => (sink.end(), over.promise);
  const abort = (/** @type {any} */ reason) => destroyAny(sink, reason);
  return new WritableStream(
    { start, write, close, abort },
    { highWaterMark: sink.writableObjectMode ? sink.writableHighWaterMark : 1 },
  );
}

/**
 * @template {types.AnyStream} T
 * @param {new (options: types.Options) => T} Class @param {{ readable?: any, writable?: any }} pair @param {types.Options} [options]
 */
function fromWeb(Class, { readable, writable }, options) {
  const [reader, writer] = [readable?.getReader(), writable?.getWriter()];
  /** @param {types.Failure} error */
  const fail = (error) => destroyAny(stream, error);
  const stream = new Class({
    ...options,
    read() {
      reader
        .read()
        .then((/** @type {IteratorResult<unknown>} */ { done, value }) => this.push(done ? null : value), fail);
    },
    write: (chunk, _encoding, done) => report(writer.write(chunk), done),
    final: (done) => report(writer.close(), done),
    destroy(error, done) {
      const shutdowns = [
        stream.readableEnded || reader?.cancel(error),
        stream.writableFinished || writer?.abort(error),
      ];
      report(Promise.allSettled(shutdowns), () => done(error));
    },
  });
  for (const side of [reader, writer]) side?.closed.catch(fail);
  return stream;
}

/** @param {unknown} readable @param {types.Options} [options] */
function readableFromWeb(readable, options) {
  if (!readableStateOf(readable)) throw invalidArgType('readableStream', 'ReadableStream', readable);
  return fromWeb(Readable, { readable }, options);
}

/** @param {unknown} writable @param {types.Options} [options] */
function writableFromWeb(writable, options) {
  if (!writableStateOf(writable)) throw invalidArgType('writableStream', 'WritableStream', writable);
  return fromWeb(Writable, { writable }, options);
}

/** @param {{ readable: unknown, writable: unknown }} pair @param {types.Options} [options] */
function duplexFromWeb(pair, options) {
  if (!readableStateOf(pair?.readable)) throw invalidArgType('pair.readable', 'ReadableStream', pair?.readable);
  if (!writableStateOf(pair.writable)) throw invalidArgType('pair.writable', 'WritableStream', pair.writable);
  return fromWeb(Duplex, pair, { allowHalfOpen: false, ...options });
}

/** Node's stream for a web stream or a pair of them. Anything else comes back as it is. @param {any} value */
function adapt(value) {
  if (readableStateOf(value)) return readableFromWeb(value, { objectMode: true });
  if (writableStateOf(value)) return writableFromWeb(value, { objectMode: true });
  return readableStateOf(value?.readable) ? duplexFromWeb(value, { objectMode: true, allowHalfOpen: true }) : value;
}

/** Settles when a web stream closes or errors. @param {unknown} value */
const closedPromiseOf = (value) => (readableStateOf(value) ?? writableStateOf(value))?.closedPromise;

module.exports = {
  Readable: { fromWeb: readableFromWeb, toWeb: readableToWeb },
  Writable: { fromWeb: writableFromWeb, toWeb: writableToWeb },
  Duplex: {
    fromWeb: duplexFromWeb,
    /** @param {types.Duplex} duplex */
    toWeb: (duplex) => ({ readable: readableToWeb(duplex), writable: writableToWeb(duplex) }),
  },
  adapt,
  closedPromiseOf,
  report,
};
