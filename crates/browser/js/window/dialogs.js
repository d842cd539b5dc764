'use strict';
// https://html.spec.whatwg.org/#simple-dialogs
// Each prints its message, since many demonstrations have no other output, and closes at once.

const { nextAnswer } = require('../dialogs.native');
const { log } = require('../input.native');

/** @param {unknown[]} given */
function alert(...given) {
  const message = given.length > 0 ? `${given[0]}` : '';
  log(`alert: ${message}\n`);
}

/** @param {unknown} message */
function confirm(message = '') {
  log(`confirm: ${message}\n`);
  return nextAnswer('') !== undefined;
}

/** @param {unknown} message @param {unknown} defaultText */
function prompt(message = '', defaultText = '') {
  log(`prompt: ${message}\n`);
  return nextAnswer(`${defaultText}`) ?? null;
}

module.exports = { alert, confirm, prompt };
