'use strict';
// Starts and ends CSS animations and transitions as style changes.

const { watchChanges } = require('../rendering/changes.js');
const { takeStyleChanges } = require('../style/cascade.native');
const { styleHooks } = require('../style/update.js');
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

/** From now on, animations are brought up to date after each recalculation of style. */
function watchStyle() {
  styleHooks.afterStyle = followStyle;
  watchChanges('style');
}

module.exports = { watchStyle };
