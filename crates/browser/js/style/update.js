'use strict';
// Brings style and layout up to date, for a frame or for a script that reads them.

const { restyle } = require('./cascade.native');
const { reflow } = require('./layout.native');

const hooks = {
  /** @type {(() => void) | null} Before each recalculation, dirty or not: the time to set animated values. */
  beforeStyle: null,
  /** @type {(() => void) | null} After one that did something: the time to take its changes. */
  afterStyle: null,
};

/** @param {boolean} [forced] False in the rendering update. */
function updateStyle(forced = true) {
  hooks.beforeStyle?.();
  if (!restyle(forced) || !hooks.afterStyle) return;
  hooks.afterStyle();
  restyle(forced);
}

/** @param {boolean} [forced] False in the rendering update. */
function updateLayout(forced = true) {
  updateStyle(forced);
  reflow(forced);
}

module.exports = { hooks, updateLayout, updateStyle };
