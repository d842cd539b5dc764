'use strict';
// Starts and ends CSS animations and transitions as style changes.

const { takeStyleChanges } = require('../style/cascade.native');
const { updateAnimations } = require('./css-animations.js');
const { updateTransitions } = require('./css-transitions.js');
const { applyAnimatedValues } = require('./timeline.js');

/** @param {boolean} hasStyleChanged */
function followStyle(hasStyleChanged) {
  for (const [element, , isRendered, changes] of hasStyleChanged ? takeStyleChanges() : []) {
    updateTransitions(element, isRendered, changes);
    updateAnimations(element, isRendered);
  }
  applyAnimatedValues(hasStyleChanged);
}

module.exports = { followStyle };
