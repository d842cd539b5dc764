'use strict';
// https://streams.spec.whatwg.org/#ws

const { defineInterface, internal, isObject, requireInternal, showAs, typeError } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { WritableStreamState, WriterState } = require('./writable-state.js');
const { adopt, attempt, methodOf } = require('./promises.js');
const { readStrategy } = require('./queuing.js');

/** @typedef {InstanceType<typeof WritableStreamState>} AnyWritable */
/** @import { QueuingStrategy } from './queuing.js' */

/** @type {(value: unknown) => AnyWritable | undefined} */
let writableStateOf;

class WritableStream {
  /** @type {AnyWritable} */
  #writable;

  static {
    writableStateOf = (value) => (isObject(value) && #writable in value ? value.#writable : undefined);
  }

  /**
   * @param {Record<string, unknown> | symbol} [sink]
   * @param {QueuingStrategy | AnyWritable} [strategy]
   */
  constructor(sink = {}, strategy = undefined) {
    this.#writable =
      sink === internal
        ? /** @type {AnyWritable} */ (strategy)
        : setUpWritable(sink, /** @type {QueuingStrategy} */ (strategy));
  }

  get locked() {
    return !!this.#writable.writer;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => {
      if (this.#writable.writer) throw invalidState('abortLocked', 'WritableStream.abort');
      return this.#writable.abort(reason);
    });
  }

  close() {
    return attempt(() => {
      if (this.#writable.writer) throw invalidState('closeLocked', 'WritableStream.close');
      return this.#writable.close();
    });
  }

  getWriter() {
    if (this.#writable.writer) throw invalidState('secondWriter', 'WritableStream.getWriter');
    return new WritableStreamDefaultWriter(this);
  }
}

/**
 * @param {unknown} given
 * @param {QueuingStrategy | undefined} strategy
 */
function setUpWritable(given, strategy) {
  const member = 'WritableStream';
  if (!isObject(given)) throw typeError(member, 'The underlying sink is not an object.');
  const strategyWith = readStrategy(strategy, member);
  const sink = /** @type {Record<string, unknown>} */ (given);
  const [abort, close, start] = ['abort', 'close', 'start'].map((name) => methodOf(sink, name, member));
  const { type } = sink;
  const write = methodOf(sink, 'write', member);
  if (type !== undefined) throw new RangeError('A writable stream has no type');
  const writable = new WritableStreamState(strategyWith(1));
  const controller = new WritableStreamDefaultController(internal, writable);
  return writable.open({
    start: () => adopt(start?.(controller)),
    write: (chunk) => write?.(chunk, controller),
    close: () => adopt(close?.()),
    abort: (reason) => adopt(abort?.(reason)),
  });
}

/**
 * @param {unknown} stream
 * @param {string} member
 */
function toWritableState(stream, member) {
  const writable = writableStateOf(stream);
  if (!writable) throw typeError(member, "The provided value is not of type 'WritableStream'.");
  return writable;
}

class WritableStreamDefaultController {
  #writable;

  /**
   * @param {symbol} key
   * @param {AnyWritable} writable
   */
  constructor(key, writable) {
    requireInternal(key, 'WritableStreamDefaultController');
    this.#writable = writable;
  }

  get signal() {
    return this.#writable.aborter.signal;
  }

  /** @param {unknown} [error] */
  error(error = undefined) {
    this.#writable.fail(error);
  }
}

class WritableStreamDefaultWriter {
  #state;

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'WritableStreamDefaultWriter';
    this.#state = new WriterState(toWritableState(stream, member), member);
  }

  /** @param {string} method */
  #writableFor(method) {
    if (this.#state.holdsLock) return this.#state.writable;
    throw invalidState('writeReleased', `WritableStreamDefaultWriter.${method}`);
  }

  get closed() {
    return attempt(() => this.#state.closed.promise);
  }

  get ready() {
    return attempt(() => this.#state.ready.promise);
  }

  get desiredSize() {
    return this.#writableFor('desiredSize').desiredSize;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => this.#writableFor('abort').abort(reason));
  }

  close() {
    return attempt(() => this.#writableFor('close').close());
  }

  releaseLock() {
    this.#state.release();
  }

  /** @param {unknown} [chunk] */
  write(chunk = undefined) {
    return attempt(() => this.#writableFor('write').write(chunk, this.#state));
  }
}

defineInterface(WritableStream);
defineInterface(WritableStreamDefaultController);
defineInterface(WritableStreamDefaultWriter);
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: writableStateOf(stream)?.state }));

module.exports = {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
  writableStateOf,
  toWritableState,
};
