'use strict';
// The children of a test that wait for their turn.

const { withResolvers } = require('#web/intrinsics.js');

/** @template Child */
class Queue {
  /** @type {Set<Child>} */
  running = new Set();
  /** How many of the children have had their turn. */
  #started = 0;
  #isOpen = false;
  #isFilling = false;
  #empty = /** @type {PromiseWithResolvers<void>} */ (withResolvers());
  /** Settles the first time that all have ended. */
  firstEmpty = this.#empty.promise;
  onEmpty = () => {};
  #children;
  #concurrency;
  #start;
  #skip;

  /**
   * @param {Child[]} children The queue does not add to them.
   * @param {number} concurrency
   * @param {(child: Child) => void} start
   * @param {(next: number) => number} skip Gives the index to go on from.
   */
  constructor(children, concurrency, start, skip) {
    this.#children = children;
    this.#concurrency = concurrency;
    this.#start = start;
    this.#skip = skip;
  }

  /** In the order of their declaration. */
  get unfinished() {
    return [...this.running, ...this.#children.slice(this.#started)];
  }

  open() {
    this.#isOpen = true;
    this.fill();
    return this.firstEmpty;
  }

  close() {
    this.#isOpen = false;
  }

  /** Starts children while there is room. It is a loop, since any number of them may end as soon as they start. */
  fill() {
    if (this.#isFilling) return;
    this.#isFilling = true;
    while (this.#isOpen && this.running.size < this.#concurrency && this.#started < this.#children.length) {
      this.#started = this.#skip(this.#started);
      const child = this.#children[this.#started++];
      this.running.add(child);
      this.#start(child);
    }
    this.#isFilling = false;
  }

  /** @param {Child} child It has ended. */
  release(child) {
    if (!this.running.delete(child)) return;
    if (this.running.size > 0 || this.#started < this.#children.length) return this.fill();
    this.#empty.resolve();
    this.onEmpty();
  }
}

module.exports = { Queue };
