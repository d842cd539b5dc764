'use strict';
// https://html.spec.whatwg.org/#simple-dialogs
// Each prints its message, and closes at once.

const { nextAnswer, show } = require('../dialogs.native');

/** @param {unknown[]} given */
function alert(...given) {
  const message = given.length > 0 ? `${given[0]}` : '';
  show(`alert: ${message}\n`);
}

/** @param {unknown} message */
function confirm(message = '') {
  show(`confirm: ${message}\n`);
  return nextAnswer('') !== undefined;
}

/** @param {unknown} message @param {unknown} defaultText */
function prompt(message = '', defaultText = '') {
  show(`prompt: ${message}\n`);
  return nextAnswer(`${defaultText}`) ?? null;
}

module.exports = { alert, confirm, prompt };
