'use strict';

/** @import { EventEmitter, Listener } from '../events/types.js' */

/** Listeners that are removed together. */
class Subscriptions {
  /** @type {[EventEmitter, string, Listener][]} */
  #entries = [];

  /**
   * @param {EventEmitter} emitter @param {string} name @param {Listener} listener
   * @param {'on' | 'once' | 'prependListener'} [method] Very old emitters have only `on`.
   */
  add(emitter, name, listener, method = 'on') {
    this.#entries.push([emitter, name, listener]);
    (emitter[method] ?? emitter.on).call(emitter, name, listener);
  }

  cancel() {
    for (const [emitter, name, listener] of this.#entries.splice(0)) emitter.removeListener(name, listener);
  }
}

module.exports = { Subscriptions };
