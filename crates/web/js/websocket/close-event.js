'use strict';

const { Event } = require('../event.js');
const { defineInterface, requireArguments, toUSVString } = require('../webidl.js');

// https://websockets.spec.whatwg.org/#the-closeevent-interface
class CloseEvent extends Event {
  #wasClean;
  #code;
  #reason;

  /** @param {string} type @param {import('../event.js').EventInit & { wasClean?: boolean, code?: number, reason?: string }} [init] */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'CloseEvent');
    super(type, init);
    this.#wasClean = Boolean(init?.wasClean);
    this.#code = (init?.code ?? 0) & 0xffff;
    this.#reason = toUSVString(init?.reason ?? '');
  }

  get wasClean() {
    return this.#wasClean;
  }

  get code() {
    return this.#code;
  }

  get reason() {
    return this.#reason;
  }
}

defineInterface(CloseEvent);

module.exports = { CloseEvent };
