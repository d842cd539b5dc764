'use strict';
// https://streams.spec.whatwg.org/#ws

const { defineInterface, internal, isObject, requireInternal, showAs, typeError } = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { Inlet, Pen } = require('./writable-state.js');
const { adopt, attempt, methodOf } = require('./promises.js');
const { readStrategy } = require('./queuing.js');

/** @typedef {InstanceType<typeof Inlet>} AnyInlet */
/** @import { QueuingStrategy } from './queuing.js' */

/** @type {(value: unknown) => AnyInlet | undefined} */
let inletOf;

class WritableStream {
  /** @type {AnyInlet} */
  #inlet;

  static {
    inletOf = (value) => (isObject(value) && #inlet in value ? value.#inlet : undefined);
  }

  /**
   * @param {Record<string, unknown> | symbol} [sink]
   * @param {QueuingStrategy | AnyInlet} [strategy]
   */
  constructor(sink = {}, strategy = undefined) {
    this.#inlet =
      sink === internal
        ? /** @type {AnyInlet} */ (strategy)
        : openInlet(sink, /** @type {QueuingStrategy} */ (strategy));
  }

  get locked() {
    return !!this.#inlet.pen;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => {
      if (this.#inlet.pen) throw invalidState('abortLocked', 'WritableStream.abort');
      return this.#inlet.abort(reason);
    });
  }

  close() {
    return attempt(() => {
      if (this.#inlet.pen) throw invalidState('closeLocked', 'WritableStream.close');
      return this.#inlet.close();
    });
  }

  getWriter() {
    if (this.#inlet.pen) throw invalidState('secondWriter', 'WritableStream.getWriter');
    return new WritableStreamDefaultWriter(this);
  }
}

/**
 * @param {unknown} given
 * @param {QueuingStrategy | undefined} strategy
 */
function openInlet(given, strategy) {
  const member = 'WritableStream';
  if (!isObject(given)) throw typeError(member, 'The underlying sink is not an object.');
  const strategyWith = readStrategy(strategy, member);
  const sink = /** @type {Record<string, unknown>} */ (given);
  const [abort, close, start] = ['abort', 'close', 'start'].map((name) => methodOf(sink, name, member));
  const { type } = sink;
  const write = methodOf(sink, 'write', member);
  if (type !== undefined) throw new RangeError('A writable stream has no type');
  const inlet = new Inlet(strategyWith(1));
  const controller = new WritableStreamDefaultController(internal, inlet);
  return inlet.open({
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
function toInlet(stream, member) {
  const inlet = inletOf(stream);
  if (!inlet) throw typeError(member, "The provided value is not of type 'WritableStream'.");
  return inlet;
}

class WritableStreamDefaultController {
  #inlet;

  /**
   * @param {symbol} key
   * @param {AnyInlet} inlet
   */
  constructor(key, inlet) {
    requireInternal(key, 'WritableStreamDefaultController');
    this.#inlet = inlet;
  }

  get signal() {
    return this.#inlet.aborter.signal;
  }

  /** @param {unknown} [error] */
  error(error = undefined) {
    this.#inlet.fail(error);
  }
}

class WritableStreamDefaultWriter {
  #pen;

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'WritableStreamDefaultWriter';
    this.#pen = new Pen(toInlet(stream, member), member);
  }

  /** @param {string} method */
  #inletFor(method) {
    if (this.#pen.isHeld) return this.#pen.inlet;
    throw invalidState('writeReleased', `WritableStreamDefaultWriter.${method}`);
  }

  get closed() {
    return attempt(() => this.#pen.closed.promise);
  }

  get ready() {
    return attempt(() => this.#pen.ready.promise);
  }

  get desiredSize() {
    return this.#inletFor('desiredSize').desiredSize;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => this.#inletFor('abort').abort(reason));
  }

  close() {
    return attempt(() => this.#inletFor('close').close());
  }

  releaseLock() {
    this.#pen.release();
  }

  /** @param {unknown} [chunk] */
  write(chunk = undefined) {
    return attempt(() => this.#inletFor('write').write(chunk, this.#pen));
  }
}

defineInterface(WritableStream);
defineInterface(WritableStreamDefaultController);
defineInterface(WritableStreamDefaultWriter);
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: inletOf(stream)?.state }));

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter, inletOf, toInlet };
