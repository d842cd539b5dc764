'use strict';
// A target's listeners for one type of event. One signal may have thousands, so no operation walks them all.

/** @typedef {{ callback: object | null, capture: boolean, isHandler: boolean, removed: boolean }} Listed */

/** A shorter list is searched in order. */
const LEAST_TO_INDEX = 16;

/** @template {Listed} T */
class ListenerList {
  /** @type {T[]} It holds removed ones too. It only grows, or is replaced, so dispatch can walk it meanwhile. */
  entries = [];
  size = 0;
  /** @type {Map<object | null, T>[] | null} By callback: those that do not capture, and those that do. */
  #indexes = null;

  get live() {
    return this.entries.filter((listener) => !listener.removed);
  }

  /** @param {T} listener */
  add(listener) {
    this.entries.push(listener);
    this.size++;
    if (!listener.isHandler) this.#indexes?.[+listener.capture].set(listener.callback, listener);
  }

  /** @param {T} listener */
  remove(listener) {
    if (listener.removed) return;
    listener.removed = true;
    if (!listener.isHandler) this.#indexes?.[+listener.capture].delete(listener.callback);
    if (--this.size * 2 < this.entries.length) this.entries = this.live;
  }

  /** @param {object | null} callback @param {boolean} capture */
  find(callback, capture) {
    if (!this.#indexes && this.size < LEAST_TO_INDEX) {
      return this.entries.find(
        (each) => each.callback === callback && each.capture === capture && !each.isHandler && !each.removed,
      );
    }
    if (!this.#indexes) {
      const indexes = (this.#indexes = [new Map(), new Map()]);
      for (const each of this.live) if (!each.isHandler) indexes[+each.capture].set(each.callback, each);
    }
    return this.#indexes[+capture].get(callback);
  }
}

module.exports = { ListenerList };
