'use strict';

const { apply } = require('#web/intrinsics.js');
const { cancelImmediate, setImmediate, setImmediateReferenced } = require('../timers.native');

class Immediate {
  #id;
  #isReferenced = true;

  /** @param {Function} callback @param {readonly unknown[]} args */
  constructor(callback, args) {
    this._destroyed = false;
    this.#id = setImmediate(() => {
      this._destroyed = true;
      apply(callback, this, args);
    });
  }

  /** @param {any} immediate Anything that is not an immediate is ignored. */
  static cancel(immediate) {
    if (typeof immediate !== 'object' || immediate === null || !(#id in immediate)) return;
    immediate._destroyed = true;
    cancelImmediate(immediate.#id);
  }

  ref() {
    setImmediateReferenced(this.#id, (this.#isReferenced = true));
    return this;
  }

  unref() {
    setImmediateReferenced(this.#id, (this.#isReferenced = false));
    return this;
  }

  hasRef() {
    return this.#isReferenced && !this._destroyed;
  }

  [Symbol.dispose]() {
    Immediate.cancel(this);
  }
}

module.exports = { Immediate };
