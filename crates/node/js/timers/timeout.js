'use strict';

const { apply } = require('#web/intrinsics.js');
const native = require('../timers.native');

const LONGEST_DELAY = 2 ** 31 - 1;
/** @type {readonly unknown[]} */
const NO_ARGUMENTS = [];

/** @type {Map<string, Timeout>} The timeouts that the program has converted to numbers, which can clear them. */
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

/** What only some timeouts need. */
class Extras {
  args = NO_ARGUMENTS;
  isReferenced = true;
  /** @type {number | null} */
  period = null;
  /** @type {number | undefined} */
  number;
}

// `src/timers.rs` makes, runs and clears those without extras, and knows the fields by their order.
// The properties with underscores are not documented, but packages and tests read them.
class Timeout {
  /** @type {number | undefined} Its id in the loop, while it is there. */
  #id;
  /** @type {Extras | undefined} */
  #extras;
  /** @type {Function | null} */
  _onTimeout = null;
  _idleTimeout = 1;

  /** @param {Function} [callback] @param {unknown} [delay] @param {readonly unknown[]} args */
  constructor(callback, delay, args = NO_ARGUMENTS, repeats = false) {
    if (!callback) return;
    this._onTimeout = callback;
    this._idleTimeout = toDelay(delay);
    if (args.length > 0) (this.#extras = new Extras()).args = args;
    if (repeats) this._repeat = this._idleTimeout;
    this.refresh();
  }

  /** @param {any} given A timeout or its number. Anything else is ignored. */
  static clear(given) {
    const timer = typeof given === 'number' || typeof given === 'string' ? timeoutsByNumber.get(`${given}`) : given;
    if (typeof timer !== 'object' || timer === null || !(#id in timer)) return;
    timer._onTimeout = null;
    if (timer.#id === undefined) return;
    timer._idleTimeout = -1;
    native.cancelTimer(timer.#id);
  }

  /** @param {Timeout} timer */
  static fire(timer) {
    try {
      if (timer._onTimeout) apply(timer._onTimeout, timer, timer.#extras?.args ?? NO_ARGUMENTS);
    } finally {
      if (timer._idleTimeout === -1 || !timer._onTimeout) Timeout.clear(timer);
    }
  }

  /** @param {Timeout} timer */
  static forgetNumber(timer) {
    if (timer.#extras?.number !== undefined) timeoutsByNumber.delete(`${timer.#extras.number}`);
  }

  get _destroyed() {
    return this.#id === undefined;
  }

  get _repeat() {
    return this.#extras?.period ?? null;
  }

  set _repeat(period) {
    (this.#extras ??= new Extras()).period = period;
  }

  refresh() {
    if (this.#id !== undefined) native.refreshTimer(this.#id);
    else if (this._onTimeout)
      this.#id = native.startTimeout(this, this._idleTimeout, this._repeat !== null, this.hasRef());
    return this;
  }

  ref() {
    return Timeout.#setReferenced(this, true);
  }

  unref() {
    return Timeout.#setReferenced(this, false);
  }

  hasRef() {
    return this.#extras?.isReferenced ?? true;
  }

  close() {
    Timeout.clear(this);
    return this;
  }

  [Symbol.dispose]() {
    Timeout.clear(this);
  }

  [Symbol.toPrimitive]() {
    const number = ((this.#extras ??= new Extras()).number ??= ++numbers);
    if (this.#id !== undefined) timeoutsByNumber.set(`${number}`, this);
    return number;
  }

  /** @param {Timeout} timer @param {boolean} isReferenced */
  static #setReferenced(timer, isReferenced) {
    if (!(#id in timer)) return timer;
    (timer.#extras ??= new Extras()).isReferenced = isReferenced;
    if (timer.#id !== undefined) native.setTimerReferenced(timer.#id, isReferenced);
    return timer;
  }
}

const { clear, fire, forgetNumber } = Timeout;
const model = new Timeout();

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setTimeout = /** @type {any} */ (native.setTimeoutLike.bind(undefined, model));
const clearTimeout = native.clearTimeoutLike.bind(undefined, model);

module.exports = { Timeout, clear, clearTimeout, fire, forgetNumber, setTimeout };
