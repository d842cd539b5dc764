'use strict';
// https://streams.spec.whatwg.org/#qs: how much a stream holds, and how much it wants to.

const { defineInterface, failure, toDictionary, typeError } = require('../webidl.js');

/**
 * @typedef {{ highWaterMark?: number, size?: (chunk: unknown) => number }} QueuingStrategy
 * @typedef {{ highWaterMark: number, size: (chunk: unknown) => number }} Strategy
 */

/**
 * @template T
 * @typedef {{ value: T, size: number, next?: QueueEntry<T> }} QueueEntry
 */

/** @template T */
class SizedQueue {
  total = 0;
  /** @type {QueueEntry<T> | undefined} */
  #first;
  /** @type {QueueEntry<T> | undefined} */
  #last;

  get isEmpty() {
    return !this.#first;
  }

  /**
   * @param {T} value
   * @param {number} size
   */
  push(value, size) {
    if (!(size >= 0 && size < Infinity)) throw new RangeError("A chunk's size must be a finite, non-negative number");
    const entry = { value, size, next: undefined };
    if (this.#first && this.#last) this.#last.next = entry;
    else this.#first = entry;
    this.#last = entry;
    this.total += size;
  }

  peek() {
    return /** @type {QueueEntry<T>} */ (this.#first).value;
  }

  shift() {
    const { value, size, next } = /** @type {QueueEntry<T>} */ (this.#first);
    this.#first = next;
    // Sizes may be fractions, whose sum drifts.
    this.total = Math.max(0, this.total - size);
    return value;
  }

  /**
   * Puts what is left of the first value in its place.
   * @param {T} value
   * @param {number} size
   */
  shrinkFirst(value, size) {
    const first = /** @type {QueueEntry<T>} */ (this.#first);
    this.total -= first.size - size;
    Object.assign(first, { value, size });
  }

  clear() {
    this.#first = this.#last = undefined;
    this.total = 0;
  }
}

// Each function is named `size`, and is the same for every strategy of its class.
const { size: countOne } = { size: () => 1 };
const { size: countBytes } = { size: (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength };

/** @param {number} highWaterMark */
function counting(highWaterMark) {
  return { highWaterMark, size: countOne };
}

/**
 * Reads a program's strategy. The result is called later, because a bad high-water mark is reported last.
 * @param {QueuingStrategy | undefined} given
 * @param {string} member
 * @returns {(defaultMark: number) => Strategy & { hasSize: boolean }}
 */
function readStrategy(given, member) {
  const { highWaterMark: givenMark, size } = toDictionary(given, member);
  const mark = givenMark === undefined ? undefined : +givenMark;
  if (size !== undefined && typeof size !== 'function')
    throw typeError(member, "The 'size' member must be a function.");
  return (defaultMark) => {
    const highWaterMark = mark ?? defaultMark;
    if (highWaterMark >= 0) return { highWaterMark, size: size ? (chunk) => +size(chunk) : countOne, hasSize: !!size };
    const problem = "A queuing strategy's highWaterMark property must be a nonnegative, non-NaN number";
    throw new RangeError(failure(member, problem));
  };
}

/**
 * @param {{ highWaterMark: number }} init
 * @param {string} member
 */
function requiredMark(init, member) {
  const { highWaterMark } = toDictionary(init, member);
  if (highWaterMark === undefined) throw typeError(member, "The 'highWaterMark' member is required.");
  return +highWaterMark;
}

class CountQueuingStrategy {
  #highWaterMark;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = requiredMark(init, 'CountQueuingStrategy');
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return countOne;
  }
}

class ByteLengthQueuingStrategy {
  #highWaterMark;

  /** @param {{ highWaterMark: number }} init */
  constructor(init) {
    this.#highWaterMark = requiredMark(init, 'ByteLengthQueuingStrategy');
  }

  get highWaterMark() {
    return this.#highWaterMark;
  }

  get size() {
    return countBytes;
  }
}

defineInterface(CountQueuingStrategy, { shown: ['highWaterMark'] });
defineInterface(ByteLengthQueuingStrategy, { shown: ['highWaterMark'] });

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy, SizedQueue, counting, readStrategy };
