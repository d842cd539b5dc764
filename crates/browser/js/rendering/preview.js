'use strict';
// A frame can move the focus or the hover state, but after most changes it does not. A preview checks that after the
// task, so that a search is spared the races of frames that do nothing.

const cleanupSteps = require('../base/cleanup.js');
const { shared } = require('../base/shared.js');
const { previewSoon, requestFrame } = require('../rendering.native');
const { edits } = require('../tree/mutations.js');

/** @type {Set<() => boolean>} */
const conditions = shared('previews', () => new Set());

/** @param {() => boolean} condition Checked after each task that changes the page, unless a frame is coming anyway. */
function requestFrameIf(condition) {
  conditions.add(condition);
  cleanupSteps.add(() => conditions.delete(condition));
  edits.onDirtyForPreview = previewSoon;
  previewSoon();
}

function preview() {
  if ([...conditions].some((holds) => holds())) requestFrame();
}

module.exports = { preview, requestFrameIf };
