'use strict';
// https://html.spec.whatwg.org/#worker-locations

const { resolveUrl } = require('#web/url.js');
const { defineInterface, requireInternal } = require('#web/webidl.js');
const { URL_PARTS } = require('../base/constants.js');

class WorkerLocation {
  #url;

  static {
    for (const part of /** @type {const} */ (['href', 'origin', ...URL_PARTS])) {
      Object.defineProperty(this.prototype, part, {
        /** @this {WorkerLocation} */
        get() {
          return this.#url?.[part];
        },
        configurable: true,
      });
    }
  }

  /** @param {symbol} [key] */
  constructor(key = undefined, url = '') {
    requireInternal(key, 'WorkerLocation');
    this.#url = resolveUrl(url);
  }

  toString() {
    return this.#url?.href;
  }
}

defineInterface(WorkerLocation);

module.exports = { WorkerLocation };
