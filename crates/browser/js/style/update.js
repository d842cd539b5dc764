'use strict';
// Brings style and layout up to date, for a frame or for a script that reads them.

const { page, requireFor } = require('../tree/page.js');
const { restyle, setViewport } = require('./cascade.native');
const { edges, reflow } = require('./layout.native');

const styleHooks = {
  /** @type {(() => void) | null} Before each recalculation: sets the states that only selectors need. */
  beforeStyle: null,
  /** @type {((hasStyleChanged: boolean) => void) | null} After each recalculation, dirty or not: animations follow it. */
  afterStyle: null,
};

/** An iframe's viewport is the content box of its element. */
function updateViewport(forced = true) {
  if (!page.frameElement) return;
  updateLayoutOf(page.frameElement, forced);
  const [, , width = 0, height = 0] = edges(page.frameElement)?.[2] ?? [];
  setViewport(Math.round(width), Math.round(height));
}

/** @param {boolean} [forced] False in the rendering update. */
function updateStyle(forced = true) {
  updateViewport(forced);
  styleHooks.beforeStyle?.();
  const hasChanged = restyle(forced);
  styleHooks.afterStyle?.(hasChanged);
  if (styleHooks.afterStyle) restyle(forced);
}

/** @param {boolean} [forced] False in the rendering update. */
function updateLayout(forced = true) {
  updateStyle(forced);
  reflow(forced);
}

/** @param {number} node In any window. */
function updateStyleOf(node) {
  requireFor(node, 'browser/style/update.js').updateStyle();
}

/** @param {number} node In any window. */
function updateLayoutOf(node, forced = true) {
  requireFor(node, 'browser/style/update.js').updateLayout(forced);
}

module.exports = { styleHooks, updateLayout, updateLayoutOf, updateStyle, updateStyleOf, updateViewport };
