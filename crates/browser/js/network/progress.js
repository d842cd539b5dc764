'use strict';
// https://xhr.spec.whatwg.org/#interface-progressevent

const { Event, fire } = require('#web/events.js');
const { defineInterface, requireArguments } = require('#web/webidl.js');

/** What XMLHttpRequest and FileReader both fire. */
const PROGRESS_TYPES = ['loadstart', 'progress', 'abort', 'error', 'load', 'loadend'];

class ProgressEvent extends Event {
  #lengthComputable;
  #loaded;
  #total;

  /**
   * @param {string} type
   * @param {import('#web/event.js').EventInit & { lengthComputable?: boolean, loaded?: number, total?: number }} [init]
   */
  constructor(type, init = undefined) {
    requireArguments(arguments.length, 1, 'ProgressEvent');
    super(type, init);
    this.#lengthComputable = !!init?.lengthComputable;
    this.#loaded = +(init?.loaded ?? 0);
    this.#total = +(init?.total ?? 0);
  }

  get lengthComputable() {
    return this.#lengthComputable;
  }

  get loaded() {
    return this.#loaded;
  }

  get total() {
    return this.#total;
  }
}

defineInterface(ProgressEvent);

/**
 * @param {object} target
 * @param {string} type
 * @param {number} [total] If it is known.
 */
function fireProgress(target, type, loaded = 0, total = undefined) {
  fire(target, new ProgressEvent(type, { loaded, total, lengthComputable: total !== undefined }));
}

module.exports = { PROGRESS_TYPES, ProgressEvent, fireProgress };
