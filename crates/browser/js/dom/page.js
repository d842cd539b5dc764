'use strict';
// What the page's document knows beyond its tree.

const { Event, fire } = require('#web/events.js');
const { defineInterface } = require('#web/webidl.js');
const { wrap } = require('./wrappers.js');

const page = {
  url: 'about:blank',
  /** @type {'loading' | 'interactive' | 'complete'} */
  readyState: 'loading',
  /** The classic script element that is running, or 0. */
  currentScript: 0,
};

/**
 * Fires a plain trusted event at a node.
 * @param {number} node
 * @param {string} type
 * @param {import('#web/event.js').EventInit} [init]
 * @returns {boolean} false if a listener cancelled it
 */
function fireAt(node, type, init = undefined) {
  return fire(wrap(node), new Event(type, init));
}

class PageTransitionEvent extends Event {
  #persisted;

  /**
   * @param {string} type
   * @param {import('#web/event.js').EventInit & { persisted?: boolean }} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    this.#persisted = !!init?.persisted;
  }

  get persisted() {
    return this.#persisted;
  }
}

defineInterface(PageTransitionEvent);

module.exports = { PageTransitionEvent, fireAt, page };
