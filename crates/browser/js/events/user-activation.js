'use strict';
// https://html.spec.whatwg.org/#tracking-user-activation

const { peekNow } = require('#web/runtime.native');
const { shared } = require('../base/shared.js');

/** How long an activation lasts in Chromium. */
const LIFETIME = 5000;

const activation = shared('user activation', () => ({ at: -Infinity, hasBeen: false }));

const userActivation = {
  get isActive() {
    return peekNow() - activation.at < LIFETIME;
  },
  get hasBeenActive() {
    return activation.hasBeen;
  },
};

function activate() {
  Object.assign(activation, { at: peekNow(), hasBeen: true });
}

/** @returns {boolean} whether there was one */
function consumeActivation() {
  const { isActive } = userActivation;
  activation.at = -Infinity;
  return isActive;
}

module.exports = { activate, consumeActivation, userActivation };
