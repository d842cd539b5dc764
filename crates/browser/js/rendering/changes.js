'use strict';
// A change to the page asks for a frame only if a script could observe one: through an animation, an observer or a
// scroll offset. Any other frame would add a race to the search and change nothing.

const { updateLayout, updateStyle } = require('../style/update.js');
const { edits } = require('../tree/mutations.js');
const { inEachFrame, requestFrame } = require('./update.js');

let watchesLayout = false;

const update = () => (watchesLayout ? updateLayout(false) : updateStyle(false));

/** @param {'style' | 'layout'} depth */
function watchChanges(depth) {
  watchesLayout ||= depth === 'layout';
  edits.onDirty = requestFrame;
  inEachFrame('style', update);
  requestFrame();
}

const isLayoutWatched = () => watchesLayout;

module.exports = { isLayoutWatched, watchChanges };
