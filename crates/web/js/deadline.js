'use strict';
// A runner's timeout. A search lets each latency reach its bound, and the sum of those says nothing about a test. So
// time that the search has added does not count.

const { addedDelay, noteOverrun, peekNow } = require('./runtime.native');

/**
 * Gives what cancels the timer. Only with `races` does a search try to bring it ahead of the program's callbacks.
 * @typedef {(callback: () => void, delay: number, keepsAlive: boolean, races?: boolean) => () => void} SetTimer
 */

const LONGEST = 2 ** 31 - 1;

class Deadline {
  #start = peekNow();
  #delayAtStart = addedDelay();
  #limit;
  /** @type {(() => void) | undefined} */
  #cancel;

  /**
   * @param {SetTimer} setTimer
   * @param {number} limit 0 for none.
   * @param {() => void} expire
   * @param {boolean} keepsAlive
   */
  constructor(setTimer, limit, expire, keepsAlive) {
    this.#limit = limit > 0 && limit < LONGEST ? limit : Infinity;
    /** @param {number} delay */
    const arm = (delay) => (this.#cancel = setTimer(check, delay, keepsAlive));
    let leastDelay = 1;
    const check = () => {
      this.#cancel = undefined;
      if (addedDelay() <= this.#delayAtStart || this.isPassed) return expire();
      noteOverrun();
      // The time that is left stands still while something is late, so the checks grow further apart.
      arm(Math.min(Math.max(Math.ceil(this.#timeLeft) + 1, leastDelay), LONGEST));
      leastDelay *= 2;
    };
    if (this.#limit < Infinity) arm(Math.max(limit, 1));
  }

  get #timeLeft() {
    return this.#limit - (peekNow() - this.#start - Math.max(addedDelay() - this.#delayAtStart, 0));
  }

  get isPassed() {
    return this.#timeLeft < 0;
  }

  cancel() {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}

module.exports = { Deadline };
