'use strict';
// Most changes to a page leave the focus and hover alone. Looking ahead spares a search the races of their frames.

const { shared } = require('../base/shared.js');
const { previewSoon, requestFrame } = require('../rendering.native');
const { edits } = require('../tree/mutations.js');

/** @type {(() => boolean)[]} */
const conditions = shared('previews', () => []);

/** @param {() => boolean} condition Asked after each task that changes the page, unless a frame is coming anyway. */
function requestFrameIf(condition) {
  conditions.push(condition);
  edits.onDirtyForPreview = previewSoon;
  previewSoon();
}

function preview() {
  if (conditions.some((holds) => holds())) requestFrame();
}

module.exports = { preview, requestFrameIf };
