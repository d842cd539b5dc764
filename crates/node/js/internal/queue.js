'use strict';

const COMPACT_AFTER = 1024;

/**
 * First in, first out, without the cost of moving every item at each `shift`.
 * @template T
 */
class Queue {
  /** @type {(T | undefined)[]} */
  #items = [];
  #head = 0;

  get length() {
    return this.#items.length - this.#head;
  }

  /** The queue must not be empty. */
  get first() {
    return /** @type {T} */ (this.#items[this.#head]);
  }

  /** @param {T} item */
  push(item) {
    this.#items.push(item);
  }

  /** @param {T} item */
  unshift(item) {
    if (this.#head > 0) this.#items[--this.#head] = item;
    else this.#items.unshift(item);
  }

  /** The queue must not be empty. */
  shift() {
    const items = this.#items;
    const item = /** @type {T} */ (items[this.#head]);
    items[this.#head++] = undefined;
    if (this.#head === items.length) {
      items.length = this.#head = 0;
    } else if (this.#head > COMPACT_AFTER && this.#head * 2 > items.length) {
      items.splice(0, this.#head);
      this.#head = 0;
    }
    return item;
  }

  toArray() {
    return /** @type {T[]} */ (this.#items.slice(this.#head));
  }
}

module.exports = { Queue };
