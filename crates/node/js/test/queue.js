'use strict';
// The children of a test that wait for their turn.

const { withResolvers } = require('#web/intrinsics.js');

/** @typedef {(release: () => void) => void} Run */

class Queue {
  /** @type {Run[]} */
  #waiting = [];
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
    while (this.#isOpen && this.#running < this.concurrency && this.#waiting.length > 0) {
      this.#running++;
      this.#waiting.shift()?.(() => this.#release());
    }
    this.#isFilling = false;
  }

  #release() {
    if (--this.#running > 0 || this.#waiting.length > 0) return this.#fill();
    this.#empty.resolve();
    this.onEmpty();
  }
}

module.exports = { Queue };
