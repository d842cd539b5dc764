'use strict';
// https://html.spec.whatwg.org/#worker-locations

const { resolveUrl } = require('#web/url.js');
const { defineInterface, internal, requireInternal } = require('#web/webidl.js');

const PARTS = /** @type {const} */ ([
  'href',
  'origin',
  'protocol',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
]);

class WorkerLocation {
  #url;

  static {
    for (const part of PARTS) {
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

/** @param {string} url */
function createLocation(url) {
  return new WorkerLocation(internal, url);
}

module.exports = { WorkerLocation, createLocation };
