'use strict';
// https://w3c.github.io/clipboard-apis/#async-clipboard-api, for text. As in headless Chromium, nobody grants the
// permission to read.

const { EventTarget } = require('#web/events.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { writeClipboard } = require('../clipboard.native');
const { afterRoundTrip, ask, promiseOf } = require('./client.js');

class Clipboard extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'Clipboard');
    super();
  }

  /** @param {string} text */
  writeText(text) {
    const given = arguments.length;
    return ask('clipboard', () => {
      requireArguments(given, 1, 'Clipboard.writeText');
      writeClipboard([['text/plain', `${text}`]]);
    });
  }

  readText() {
    const denial = domError('NotAllowedError', 'Clipboard.readText', 'Read permission denied.');
    return promiseOf((_, reject) => afterRoundTrip('clipboard', () => reject(denial)));
  }
}

defineInterface(Clipboard);

module.exports = { Clipboard, clipboard: new Clipboard(internal) };
