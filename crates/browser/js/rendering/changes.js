'use strict';
// A change to the page brings a frame only if a script could tell: by an animation, an observer or a scroll offset.
// Every other frame would be one more race that changes nothing.

const { updateLayout, updateStyle } = require('../style/update.js');
const { edits } = require('../tree/mutations.js');
const { addStep, requestFrame } = require('./update.js');

let watchesLayout = false;

const update = () => (watchesLayout ? updateLayout(false) : updateStyle(false));

/** @param {'style' | 'layout'} depth */
function watchChanges(depth) {
  watchesLayout ||= depth === 'layout';
  edits.onDirty = requestFrame;
  addStep('style', update);
  requestFrame();
}

const isLayoutWatched = () => watchesLayout;

module.exports = { isLayoutWatched, watchChanges };
