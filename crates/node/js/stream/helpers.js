'use strict';
// `readable.map`, `filter` and the other operators. Each takes the stream first.

const { AbortSignal } = require('#web/abort.js');
const { withResolvers } = require('#web/intrinsics.js');
const { codedError, outOfRange } = require('../internal/errors.js');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('../internal/validate.js');
const errors = require('./errors.js');

/** @import { Chunk, Readable } from './types.js' */
/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number } | null} Options */
/** @typedef {(chunk: Chunk, options: { signal: unknown }) => unknown} Visitor */

const SKIP = Symbol('skip');
const END = Symbol('end');

/** @param {Options | undefined} options */
function signalOf(options) {
  if (options != null) validateObject(options, 'options');
  validateAbortSignal(options?.signal ?? undefined, 'options.signal');
  return AbortSignal.any(options?.signal ? [options.signal] : []);
}

/** @param {{ aborted: boolean, reason: unknown }} signal */
function check(signal) {
  if (signal.aborted) throw errors.aborted(signal);
}

/** Lets the producer or the consumer of a queue wait for the other. */
class Notifier {
  /** @type {(() => void) | undefined} */
  #wake;

  wait() {
    const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
    this.#wake = resolve;
    return promise;
  }

  notify() {
    this.#wake?.();
    this.#wake = undefined;
  }
}

/**
 * Gives results in the order of their chunks, with up to `concurrency` calls unsettled.
 * @param {Readable} stream @param {Visitor} visit @param {Options} [options]
 */
function map(stream, visit, options) {
  validateFunction(visit, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const spare = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(spare, 'options.highWaterMark', 0);
  /** @type {unknown[]} */
  const results = [];
  const [filled, emptied] = [new Notifier(), new Notifier()];
  let [unsettled, isOver] = [0, false];
  const isFull = () => unsettled >= concurrency || results.length >= concurrency + spare;
  const makeRoom = () => isOver || isFull() || emptied.notify();

  /** @param {Chunk} chunk */
  function start(chunk) {
    let result;
    try {
      result = Promise.resolve(visit(chunk, { signal }));
    } catch (error) {
      result = Promise.reject(error);
    }
    unsettled++;
    result.then(
      () => (unsettled--, makeRoom()),
      () => (isOver = true),
    );
    return result;
  }

  async function produce() {
    try {
      for await (const chunk of stream) {
        if (isOver) return;
        check(signal);
        results.push(start(chunk));
        filled.notify();
        if (!isOver && isFull()) await emptied.wait();
      }
      results.push(END);
    } catch (error) {
      const failure = Promise.reject(error);
      failure.catch(() => {});
      results.push(failure);
    } finally {
      isOver = true;
      filled.notify();
    }
  }

  return (async function* () {
    produce();
    try {
      for (;;) {
        if (results.length === 0) await filled.wait();
        const result = await results[0];
        if (result === END) return;
        check(signal);
        if (result !== SKIP) yield result;
        results.shift();
        makeRoom();
      }
    } finally {
      isOver = true;
      emptied.notify();
    }
  })();
}

/** @param {Readable} stream @param {Visitor} test @param {Options} [options] */
function filter(stream, test, options) {
  validateFunction(test, 'fn');
  return map(stream, async (chunk, context) => ((await test(chunk, context)) ? chunk : SKIP), options);
}

/** @param {number} given */
function toCount(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

// The operators whose chunks make a new stream.
/** @type {Record<string, (stream: Readable, ...args: any[]) => AsyncIterable<unknown>>} */
const transforming = {
  map,
  filter,

  flatMap(stream, visit, options) {
    const lists = map(stream, visit, options);
    return (async function* () {
      for await (const list of lists) yield* /** @type {any} */ (list);
    })();
  },

  drop(stream, number, options) {
    const signal = signalOf(options);
    let left = toCount(number);
    return (async function* () {
      check(signal);
      for await (const chunk of stream) {
        check(signal);
        if (left-- <= 0) yield chunk;
      }
    })();
  },

  take(stream, number, options) {
    const signal = signalOf(options);
    let left = toCount(number);
    return (async function* () {
      check(signal);
      for await (const chunk of stream) {
        check(signal);
        if (left-- > 0) yield chunk;
        if (left <= 0) return;
      }
    })();
  },
};

// The operators that return a promise.
/** @type {Record<string, (stream: Readable, ...args: any[]) => Promise<unknown>>} */
const consuming = {
  async find(stream, test, options) {
    for await (const chunk of filter(stream, test, options)) return chunk;
    return undefined;
  },

  async some(stream, test, options) {
    for await (const _ of filter(stream, test, options)) return true;
    return false;
  },

  async every(stream, test, options) {
    validateFunction(test, 'fn');
    return !(await consuming.some(stream, async (/** @type {unknown[]} */ ...args) => !(await test(...args)), options));
  },

  async forEach(stream, visit, options) {
    validateFunction(visit, 'fn');
    const results = map(stream, async (...args) => (await visit(...args), SKIP), options);
    for await (const _ of results);
  },

  async reduce(stream, reducer, ...rest) {
    validateFunction(reducer, 'reducer');
    const signal = signalOf(rest[1]);
    let total = rest.length > 0 ? rest[0] : SKIP;
    if (signal.aborted) stream.once('error', () => {}).destroy(errors.aborted(signal));
    check(signal);
    for await (const chunk of stream) {
      check(signal);
      total = total === SKIP ? chunk : await reducer(total, chunk, { signal });
    }
    if (total !== SKIP) return total;
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  },

  async toArray(stream, options) {
    const [signal, chunks] = [signalOf(options), /** @type {Chunk[]} */ ([])];
    for await (const chunk of stream) {
      check(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
};

module.exports = { consuming, transforming };
