'use strict';
// The children of a test that wait for their turn.

const { withResolvers } = require('#web/intrinsics.js');

/** @typedef {(release: () => void) => void} Run */

class Queue {
  /** @type {Run[]} */
  #waiting = [];
  /** How many of `#waiting` have started. */
  #started = 0;
  #running = 0;
  #isOpen = false;
  #isFilling = false;
  #empty = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
  /** Settles the first time that all have ended. */
  firstEmpty = this.#empty.promise;
  onEmpty = () => {};

  /** @param {number} concurrency */
  constructor(concurrency) {
    this.concurrency = concurrency;
  }

  /** @param {Run} run It starts at once if there is room. */
  add(run) {
    this.#waiting.push(run);
    this.#fill();
  }

  open() {
    this.#isOpen = true;
    this.#fill();
    return this.firstEmpty;
  }

  close() {
    this.#isOpen = false;
  }

  /** A loop, and no recursion, since any number of tests may end as soon as they start. */
  #fill() {
    if (this.#isFilling) return;
    this.#isFilling = true;
    const release = () => this.#release();
    while (this.#isOpen && this.#running < this.concurrency && this.#started < this.#waiting.length) {
      this.#running++;
      this.#waiting[this.#started++](release);
    }
    this.#isFilling = false;
  }

  #release() {
    if (--this.#running > 0 || this.#started < this.#waiting.length) return this.#fill();
    this.#empty.resolve();
    this.onEmpty();
  }
}

module.exports = { Queue };
