'use strict';
// https://streams.spec.whatwg.org/#rs

const host = require('../host.js');
const { markPromiseHandled } = require('../values.native');
const {
  defineInterface,
  internal,
  isObject,
  requireInternal,
  showAs,
  toDictionary,
  typeError,
} = require('../webidl.js');
const { invalidState } = require('./errors.js');
const { ReaderState, ReadableStreamState, settling } = require('./readable-state.js');
const { adopt, attempt, methodOf } = require('./promises.js');
const { readStrategy } = require('./queuing.js');

/** @typedef {InstanceType<typeof ReadableStreamState<unknown>>} AnyReadable */
/** @import { PipeOptions } from './pipe.js' */

/** @type {(value: unknown) => AnyReadable | undefined} */
let readableStateOf;

class ReadableStream {
  /** @type {AnyReadable} */
  #readable;

  static {
    readableStateOf = (value) => (isObject(value) && #readable in value ? value.#readable : undefined);
  }

  /**
   * @param {Record<string, unknown> | symbol} [source]
   * @param {import('./queuing.js').QueuingStrategy | AnyReadable} [strategy]
   */
  constructor(source = {}, strategy = undefined) {
    this.#readable = source === internal ? /** @type {AnyReadable} */ (strategy) : setUpReadable(source, strategy);
  }

  /** @param {Iterable<unknown> | AsyncIterable<unknown>} iterable */
  static from(iterable) {
    return streamOf(require('./iteration.js').readableFromIterable(iterable));
  }

  get locked() {
    return !!this.#readable.reader;
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => {
      if (this.#readable.reader) throw invalidState('cancelLocked', 'ReadableStream.cancel');
      return this.#readable.cancel(reason);
    });
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options = undefined) {
    const member = 'ReadableStream.getReader';
    const { mode } = toDictionary(options, member);
    if (mode !== undefined && `${mode}` !== 'byob')
      throw typeError(member, "The only mode is 'byob'.", 'ERR_INVALID_ARG_VALUE');
    if (this.#readable.reader) throw invalidState('secondReader', member);
    return new (mode === undefined ? ReadableStreamDefaultReader : require('./byob.js').ReadableStreamBYOBReader)(this);
  }

  /**
   * @param {{ readable: unknown, writable: unknown }} pair
   * @param {PipeOptions} [options]
   */
  pipeThrough(pair, options = undefined) {
    const member = 'ReadableStream.pipeThrough';
    const readable = this.#readable;
    const { readable: output } = toDictionary(pair, member);
    toReadableState(output, member);
    markPromiseHandled(require('./pipe.js').pipe(readable, pair.writable, options, member));
    return output;
  }

  /**
   * @param {unknown} destination
   * @param {PipeOptions} [options]
   */
  pipeTo(destination, options = undefined) {
    return attempt(() => require('./pipe.js').pipe(this.#readable, destination, options, 'ReadableStream.pipeTo'));
  }

  tee() {
    return require('./tee.js').tee(this.#readable).map(streamOf);
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options = undefined) {
    const member = 'ReadableStream.values';
    const { preventCancel } = toDictionary(options, member);
    return new (require('./iteration.js').StreamIterator)(new ReaderState(this.#readable, member), !!preventCancel);
  }
}

if (!host.hasReadableStreamFrom) Reflect.deleteProperty(ReadableStream, 'from');
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});

/**
 * @param {unknown} given
 * @param {import('./queuing.js').QueuingStrategy | AnyReadable | undefined} givenStrategy
 * @returns {AnyReadable}
 */
function setUpReadable(given, givenStrategy) {
  const member = 'ReadableStream';
  if (!isObject(given)) throw typeError(member, 'The underlying source is not an object.');
  const strategyWith = readStrategy(/** @type {import('./queuing.js').QueuingStrategy} */ (givenStrategy), member);
  const source = /** @type {Record<string, unknown>} */ (given);
  const { autoAllocateChunkSize: allocation } = source;
  const [cancel, pull, start] = ['cancel', 'pull', 'start'].map((name) => methodOf(source, name, member));
  const { type } = source;
  if (type !== undefined && `${type}` !== 'bytes')
    throw typeError(member, "The only type is 'bytes'.", 'ERR_INVALID_ARG_VALUE');
  const [readable, controller] =
    type === undefined ? chunkParts(strategyWith(1)) : byteParts(strategyWith(0), allocation);
  return readable.open({
    start: () => adopt(start?.(controller)),
    pull: () => pull?.(controller),
    cancel: (reason) => adopt(cancel?.(reason)),
  });
}

/**
 * @param {import('./queuing.js').Strategy} strategy
 * @returns {[AnyReadable, controller: object]}
 */
function chunkParts(strategy) {
  const readable = new ReadableStreamState(strategy);
  return [readable, new ReadableStreamDefaultController(internal, readable)];
}

/**
 * @param {{ highWaterMark: number, hasSize: boolean }} strategy
 * @param {unknown} givenAllocation
 * @returns {[AnyReadable, controller: object]}
 */
function byteParts({ highWaterMark, hasSize }, givenAllocation) {
  const { ReadableByteStreamController, toCount } = require('./byob.js');
  const allocation = givenAllocation === undefined ? undefined : toCount(givenAllocation, 'ReadableStream');
  if (hasSize) throw new RangeError("A byte stream's strategy cannot have a size function");
  if (allocation === 0) throw typeError('ReadableStream', 'autoAllocateChunkSize cannot be 0', 'ERR_INVALID_ARG_VALUE');
  const readable = new (require('./byte-state.js').ByteStreamState)(highWaterMark, allocation);
  return [readable, new ReadableByteStreamController(internal, readable)];
}

/** @param {AnyReadable} readable */
function streamOf(readable) {
  return new ReadableStream(internal, readable);
}

/**
 * @param {unknown} stream
 * @param {string} member
 */
function toReadableState(stream, member) {
  const readable = readableStateOf(stream);
  if (!readable) throw typeError(member, "The provided value is not of type 'ReadableStream'.");
  return readable;
}

/**
 * @param {AnyReadable} readable
 * @param {'enqueue' | 'close'} action
 * @param {string} member
 */
function requireOpen(readable, action, member) {
  if (!readable.acceptsChunks)
    throw invalidState(`${action}${readable.state === 'errored' ? 'Errored' : 'Closed'}`, member);
}

/**
 * What both kinds of controller have.
 * @template {object} T
 * @param {{ name: string, prototype: T }} Class
 * @param {(controller: T) => AnyReadable} controlledBy
 */
function defineControllerMembers(Class, controlledBy) {
  /** @satisfies {ThisType<T>} */
  const members = {
    /** @returns {number | null} */
    get desiredSize() {
      return controlledBy(this).desiredSize;
    },
    close() {
      requireOpen(controlledBy(this), 'close', `${Class.name}.close`);
      controlledBy(this).end();
    },
    /** @param {unknown} [error] */
    error(error = undefined) {
      controlledBy(this).fail(error);
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

class ReadableStreamDefaultController {
  #readable;

  static {
    defineControllerMembers(this, (controller) => controller.#readable);
  }

  /**
   * @param {symbol} key
   * @param {AnyReadable} readable
   */
  constructor(key, readable) {
    requireInternal(key, 'ReadableStreamDefaultController');
    this.#readable = readable;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    requireOpen(this.#readable, 'enqueue', 'ReadableStreamDefaultController.enqueue');
    this.#readable.enqueue(chunk);
  }
}

/**
 * What both kinds of reader have.
 * @template {object} T
 * @param {{ name: string, prototype: T }} Class
 * @param {(reader: T) => InstanceType<typeof ReaderState>} stateOf
 */
function defineReaderMembers(Class, stateOf) {
  /** @satisfies {ThisType<T>} */
  const members = {
    /** @returns {Promise<void>} */
    get closed() {
      return attempt(() => stateOf(this).closed.promise);
    },
    /** @param {unknown} [reason] */
    cancel(reason = undefined) {
      return attempt(() => {
        const { holdsLock, readable } = stateOf(this);
        if (!holdsLock) throw invalidState('cancelReleased', `${Class.name}.cancel`);
        return readable.cancel(reason);
      });
    },
    releaseLock() {
      stateOf(this).release();
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

class ReadableStreamDefaultReader {
  #state;

  static {
    defineReaderMembers(this, (reader) => reader.#state);
  }

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'ReadableStreamDefaultReader';
    this.#state = new ReaderState(toReadableState(stream, member), member);
  }

  read() {
    return new Promise((resolve, reject) => {
      if (!this.#state.holdsLock) throw invalidState('readReleased', 'ReadableStreamDefaultReader.read');
      this.#state.readable.read(settling(resolve, reject));
    });
  }
}

defineInterface(ReadableStream);
defineInterface(ReadableStreamDefaultController);
defineInterface(ReadableStreamDefaultReader);
showAs(ReadableStream, (stream) => {
  const { state, isBytes } = toReadableState(stream, 'ReadableStream');
  return { locked: stream.locked, state, supportsBYOB: isBytes };
});

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  defineControllerMembers,
  defineReaderMembers,
  readableStateOf,
  requireOpen,
  streamOf,
  toReadableState,
};
