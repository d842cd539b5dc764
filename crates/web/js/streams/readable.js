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
const { Lease, Outlet, settling } = require('./readable-state.js');
const { adopt, attempt, methodOf } = require('./promises.js');
const { readStrategy } = require('./queuing.js');

/** @typedef {InstanceType<typeof Outlet<unknown>>} AnyOutlet */
/** @import { PipeOptions } from './pipe.js' */

/** @type {(value: unknown) => AnyOutlet | undefined} */
let outletOf;

class ReadableStream {
  /** @type {AnyOutlet} */
  #outlet;

  static {
    outletOf = (value) => (isObject(value) && #outlet in value ? value.#outlet : undefined);
  }

  /**
   * @param {Record<string, unknown> | symbol} [source]
   * @param {import('./queuing.js').QueuingStrategy | AnyOutlet} [strategy]
   */
  constructor(source = {}, strategy = undefined) {
    this.#outlet = source === internal ? /** @type {AnyOutlet} */ (strategy) : openOutlet(source, strategy);
  }

  /** @param {Iterable<unknown> | AsyncIterable<unknown>} iterable */
  static from(iterable) {
    return streamOf(require('./iteration.js').outletFrom(iterable));
  }

  get locked() {
    return !!this.#outlet.lease;
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => {
      if (this.#outlet.lease) throw invalidState('cancelLocked', 'ReadableStream.cancel');
      return this.#outlet.cancel(reason);
    });
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options = undefined) {
    const member = 'ReadableStream.getReader';
    const { mode } = toDictionary(options, member);
    if (mode !== undefined && `${mode}` !== 'byob')
      throw typeError(member, "The only mode is 'byob'.", 'ERR_INVALID_ARG_VALUE');
    if (this.#outlet.lease) throw invalidState('secondReader', member);
    return new (mode === undefined ? ReadableStreamDefaultReader : require('./byob.js').ReadableStreamBYOBReader)(this);
  }

  /**
   * @param {{ readable: unknown, writable: unknown }} pair
   * @param {PipeOptions} [options]
   */
  pipeThrough(pair, options = undefined) {
    const member = 'ReadableStream.pipeThrough';
    const outlet = this.#outlet;
    const { readable } = toDictionary(pair, member);
    toOutlet(readable, member);
    markPromiseHandled(require('./pipe.js').pipe(outlet, pair.writable, options, member));
    return readable;
  }

  /**
   * @param {unknown} destination
   * @param {PipeOptions} [options]
   */
  pipeTo(destination, options = undefined) {
    return attempt(() => require('./pipe.js').pipe(this.#outlet, destination, options, 'ReadableStream.pipeTo'));
  }

  tee() {
    return require('./tee.js').tee(this.#outlet).map(streamOf);
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options = undefined) {
    const member = 'ReadableStream.values';
    const { preventCancel } = toDictionary(options, member);
    return require('./iteration.js').iterate(new Lease(this.#outlet, member), !!preventCancel);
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
 * @param {import('./queuing.js').QueuingStrategy | AnyOutlet | undefined} givenStrategy
 * @returns {AnyOutlet}
 */
function openOutlet(given, givenStrategy) {
  const member = 'ReadableStream';
  if (!isObject(given)) throw typeError(member, 'The underlying source is not an object.');
  const strategyWith = readStrategy(/** @type {import('./queuing.js').QueuingStrategy} */ (givenStrategy), member);
  const source = /** @type {Record<string, unknown>} */ (given);
  const { autoAllocateChunkSize: allocation } = source;
  const [cancel, pull, start] = ['cancel', 'pull', 'start'].map((name) => methodOf(source, name, member));
  const { type } = source;
  if (type !== undefined && `${type}` !== 'bytes')
    throw typeError(member, "The only type is 'bytes'.", 'ERR_INVALID_ARG_VALUE');
  const [outlet, controller] =
    type === undefined ? chunkParts(strategyWith(1)) : byteParts(strategyWith(0), allocation);
  return outlet.open({
    start: () => adopt(start?.(controller)),
    pull: () => pull?.(controller),
    cancel: (reason) => adopt(cancel?.(reason)),
  });
}

/**
 * @param {import('./queuing.js').Strategy} strategy
 * @returns {[AnyOutlet, controller: object]}
 */
function chunkParts(strategy) {
  const outlet = new Outlet(strategy);
  return [outlet, new ReadableStreamDefaultController(internal, outlet)];
}

/**
 * @param {{ highWaterMark: number, hasSize: boolean }} strategy
 * @param {unknown} givenAllocation
 * @returns {[AnyOutlet, controller: object]}
 */
function byteParts({ highWaterMark, hasSize }, givenAllocation) {
  const { ReadableByteStreamController, toCount } = require('./byob.js');
  const allocation = givenAllocation === undefined ? undefined : toCount(givenAllocation, 'ReadableStream');
  if (hasSize) throw new RangeError("A byte stream's strategy cannot have a size function");
  if (allocation === 0) throw typeError('ReadableStream', 'autoAllocateChunkSize cannot be 0', 'ERR_INVALID_ARG_VALUE');
  const outlet = new (require('./byte-state.js').ByteOutlet)(highWaterMark, allocation);
  return [outlet, new ReadableByteStreamController(internal, outlet)];
}

/** @param {AnyOutlet} outlet */
function streamOf(outlet) {
  return new ReadableStream(internal, outlet);
}

/**
 * @param {unknown} stream
 * @param {string} member
 */
function toOutlet(stream, member) {
  const outlet = outletOf(stream);
  if (!outlet) throw typeError(member, "The provided value is not of type 'ReadableStream'.");
  return outlet;
}

/**
 * @param {AnyOutlet} outlet
 * @param {'enqueue' | 'close'} action
 * @param {string} member
 */
function requireOpen(outlet, action, member) {
  if (!outlet.acceptsChunks)
    throw invalidState(`${action}${outlet.state === 'errored' ? 'Errored' : 'Closed'}`, member);
}

/**
 * What both kinds of controller have.
 * @template {object} T
 * @param {{ name: string, prototype: T }} Class
 * @param {(controller: T) => AnyOutlet} controlledBy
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
  #outlet;

  static {
    defineControllerMembers(this, (controller) => controller.#outlet);
  }

  /**
   * @param {symbol} key
   * @param {AnyOutlet} outlet
   */
  constructor(key, outlet) {
    requireInternal(key, 'ReadableStreamDefaultController');
    this.#outlet = outlet;
  }

  /** @param {unknown} [chunk] */
  enqueue(chunk = undefined) {
    requireOpen(this.#outlet, 'enqueue', 'ReadableStreamDefaultController.enqueue');
    this.#outlet.enqueue(chunk);
  }
}

/**
 * What both kinds of reader have.
 * @template {object} T
 * @param {{ name: string, prototype: T }} Class
 * @param {(reader: T) => InstanceType<typeof Lease>} leaseOf
 */
function defineReaderMembers(Class, leaseOf) {
  /** @satisfies {ThisType<T>} */
  const members = {
    /** @returns {Promise<void>} */
    get closed() {
      return attempt(() => leaseOf(this).closed.promise);
    },
    /** @param {unknown} [reason] */
    cancel(reason = undefined) {
      return attempt(() => {
        const { isHeld, outlet } = leaseOf(this);
        if (!isHeld) throw invalidState('cancelReleased', `${Class.name}.cancel`);
        return outlet.cancel(reason);
      });
    },
    releaseLock() {
      leaseOf(this).release();
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

class ReadableStreamDefaultReader {
  #lease;

  static {
    defineReaderMembers(this, (reader) => reader.#lease);
  }

  /** @param {unknown} stream */
  constructor(stream) {
    const member = 'ReadableStreamDefaultReader';
    this.#lease = new Lease(toOutlet(stream, member), member);
  }

  read() {
    return new Promise((resolve, reject) => {
      if (!this.#lease.isHeld) throw invalidState('readReleased', 'ReadableStreamDefaultReader.read');
      this.#lease.outlet.read(settling(resolve, reject));
    });
  }
}

defineInterface(ReadableStream);
defineInterface(ReadableStreamDefaultController);
defineInterface(ReadableStreamDefaultReader);
showAs(ReadableStream, (stream) => {
  const { state, isBytes } = toOutlet(stream, 'ReadableStream');
  return { locked: stream.locked, state, supportsBYOB: isBytes };
});

module.exports = {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  defineControllerMembers,
  defineReaderMembers,
  outletOf,
  requireOpen,
  streamOf,
  toOutlet,
};
