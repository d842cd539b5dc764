'use strict';

/** Remembers each price that it has asked a server for. */
class Prices {
  /** @type {Map<string, Promise<number>>} */
  #known = new Map();

  /** @param {string} origin */
  constructor(origin) {
    this.origin = origin;
  }

  /** @param {string} item */
  of(item) {
    if (!this.#known.has(item))
      this.#known.set(
        item,
        fetch(`${this.origin}/${item}`).then((reply) => reply.json()),
      );
    return this.#known.get(item);
  }
}

module.exports = { Prices };
