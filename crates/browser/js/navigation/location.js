'use strict';
// https://html.spec.whatwg.org/#the-location-interface

const { URL } = require('#web/url.js');
const { defineInterface, requireInternal } = require('#web/webidl.js');
const { URL_PARTS } = require('../base/constants.js');
const { page } = require('../tree/page.js');
const { navigate, reload } = require('./navigate.js');

class Location {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Location');
  }
}

defineInterface(Location);

// The members are own properties of the object, as in browsers.
const location = {
  __proto__: Location.prototype,

  get href() {
    return page.url;
  },

  set href(url) {
    navigate(`${url}`);
  },

  get origin() {
    return new URL(page.url).origin;
  },

  /** @param {string} url */
  assign(url) {
    navigate(`${url}`);
  },

  /** @param {string} url */
  replace(url) {
    navigate(`${url}`, true);
  },

  reload() {
    reload();
  },

  toString() {
    return page.url;
  },
};

for (const part of URL_PARTS) {
  Object.defineProperty(location, part, {
    get: () => new URL(page.url)[part],
    set(value) {
      const url = new URL(page.url);
      const before = url[part];
      // Emptying the hash leaves its `#`, and so stays in the document.
      url[part] = part === 'hash' ? `${value}` || '#' : value;
      if (part !== 'hash' || url.hash !== before) navigate(url.href);
    },
    enumerable: true,
  });
}

module.exports = { Location, location };
