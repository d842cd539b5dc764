'use strict';

const { apply } = require('#web/intrinsics.js');
const { cancelTimer, refreshTimer, setTimer, setTimerReferenced } = require('../timers.native');

const LONGEST_DELAY = 2 ** 31 - 1;
/** @type {readonly unknown[]} */
const NO_ARGUMENTS = [];

/** @type {Map<string, Timeout>} Those that the program has turned into numbers, by which it may clear them. */
const timeoutsByNumber = new Map();
/** @type {Set<string>} */
const warned = new Set();
let numbers = 0;

/** @param {any} given */
function toDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= LONGEST_DELAY) return delay;
  if (delay > LONGEST_DELAY) require('#web/runtime.native').noteOverflowedTimer(`${delay}`, 1);
  if (delay > LONGEST_DELAY) warn('TimeoutOverflowWarning', `${delay} does not fit into a 32-bit signed integer.`);
  else if (delay < 0) warnOnce('TimeoutNegativeWarning', `${delay} is a negative number.`);
  else if (Number.isNaN(delay)) warnOnce('TimeoutNaNWarning', 'NaN is not a number.');
  return 1;
}

/** @param {string} type @param {string} problem */
function warn(type, problem) {
  require('../internal/warnings.js').emitWarning(`${problem}\nTimeout duration was set to 1.`, type);
}

/** @param {string} type @param {string} problem */
function warnOnce(type, problem) {
  if (!warned.has(type)) warn(type, problem);
  warned.add(type);
}

// The properties with underscores are not documented, but packages and tests read them.
class Timeout {
  /** @type {number | undefined} Its id in the loop, while it is there. */
  #id;
  /** @type {number | undefined} */
  #number;
  #args;
  #isReferenced = true;
  #isListed = false;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {readonly unknown[]} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    this._idleTimeout = toDelay(delay);
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    this.#args = args.length === 0 ? NO_ARGUMENTS : args;
    this.#start();
  }

  /** @param {any} timer Anything that is not a timeout is ignored. */
  static cancel(timer) {
    if (typeof timer !== 'object' || timer === null || !(#id in timer)) return;
    if (timer.#id !== undefined) {
      cancelTimer(timer.#id);
      timer._idleTimeout = -1;
    }
    timer._onTimeout = null;
    timer.#retire();
  }

  refresh() {
    if (this.#id !== undefined) {
      this.#isListed = true;
      refreshTimer(this.#id);
    } else if (this._onTimeout) this.#start();
    return this;
  }

  ref() {
    return #id in this ? this.#setReferenced(true) : this;
  }

  unref() {
    return #id in this ? this.#setReferenced(false) : this;
  }

  hasRef() {
    return this.#isReferenced;
  }

  close() {
    Timeout.cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    Timeout.cancel(this);
  }

  [Symbol.toPrimitive]() {
    this.#number ??= ++numbers;
    if (this.#id !== undefined) timeoutsByNumber.set(`${this.#number}`, this);
    return this.#number;
  }

  #start() {
    this._destroyed = false;
    this.#isListed = true;
    this.#id = setTimer(() => this.#fire(), this._idleTimeout, this._repeat !== null, this.#isReferenced);
  }

  #fire() {
    this.#isListed = this._repeat !== null;
    try {
      if (this._onTimeout) apply(this._onTimeout, this, this.#args);
    } finally {
      if (!this.#isListed) this.#retire();
      else if (this._idleTimeout === -1 || !this._onTimeout) Timeout.cancel(this);
    }
  }

  #retire() {
    this.#id = undefined;
    this._destroyed = true;
    if (this.#number !== undefined) timeoutsByNumber.delete(`${this.#number}`);
  }

  /** @param {boolean} isReferenced */
  #setReferenced(isReferenced) {
    this.#isReferenced = isReferenced;
    if (this.#id !== undefined) setTimerReferenced(this.#id, isReferenced);
    return this;
  }
}

module.exports = { Timeout, timeoutsByNumber };
