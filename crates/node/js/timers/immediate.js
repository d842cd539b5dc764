'use strict';

const { cancelImmediate, setImmediateLike, setImmediateReferenced } = require('../timers.native');

// `src/timers.rs` makes and runs them, and knows the fields by their order.
class Immediate {
  /** @type {number | undefined} Its id in the loop, until it runs or is cleared. */
  #id;
  /** @type {unknown[] | undefined} */
  #args;
  /** @type {Function | undefined} */
  #callback;
  #isReferenced = true;

  /** @param {any} immediate Anything that is not an immediate is ignored. */
  static cancel(immediate) {
    if (typeof immediate !== 'object' || immediate === null || !(#id in immediate)) return;
    if (immediate.#id !== undefined) cancelImmediate(immediate.#id);
    immediate.#id = undefined;
  }

  get _destroyed() {
    return this.#id === undefined;
  }

  get _onImmediate() {
    return this._destroyed ? null : this.#callback;
  }

  get _argv() {
    return this.#args;
  }

  ref() {
    if (this.#id !== undefined) setImmediateReferenced(this.#id, (this.#isReferenced = true));
    return this;
  }

  unref() {
    if (this.#id !== undefined) setImmediateReferenced(this.#id, (this.#isReferenced = false));
    return this;
  }

  hasRef() {
    return this.#isReferenced && !this._destroyed;
  }

  [Symbol.dispose]() {
    Immediate.cancel(this);
  }
}

/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
const setImmediate = /** @type {any} */ (setImmediateLike.bind(undefined, new Immediate()));

module.exports = { Immediate, setImmediate };
