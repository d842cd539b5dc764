'use strict';
// A runner's timeout. A search lets each latency reach its bound, and the sum of those says nothing about a test. So
// time that the search has added does not count.

const { peekNow } = require('../runtime.native');
const { addedDelay } = require('../testing.native');
const { platform } = require('./plan.js');

const LONGEST = 2 ** 31 - 1;

class Deadline {
  #start = peekNow();
  #delayAtStart = addedDelay();
  #limit;
  /** @type {(() => void) | undefined} */
  #cancel;

  /**
   * @param {number} limit 0 for none.
   * @param {() => void} expire
   * @param {boolean} keepsAlive
   */
  constructor(limit, expire, keepsAlive) {
    this.#limit = limit > 0 && limit < LONGEST ? limit : Infinity;
    const arm = () => (this.#cancel = platform.setTimer(check, Math.max(limit, 1), keepsAlive));
    const check = () => {
      this.#cancel = undefined;
      if (addedDelay() <= this.#delayAtStart || this.isPassed) expire();
      else arm();
    };
    if (this.#limit < Infinity) arm();
  }

  get isPassed() {
    return peekNow() - this.#start - Math.max(addedDelay() - this.#delayAtStart, 0) > this.#limit;
  }

  cancel() {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}

module.exports = { Deadline };
