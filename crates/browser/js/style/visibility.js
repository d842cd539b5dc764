'use strict';
// Whether an element is visible to the user.

const tree = require('../tree/tree.native');
const { computedValue, isRendered } = require('./cascade.native');
const { updateStyleOf } = require('./update.js');

const IN_CLOSED_DETAILS = 'details:not([open]) > :not(summary)';

/** @param {number} element */
function isShown(element) {
  if (!tree.isInPage(element)) return false;
  updateStyleOf(element);
  return (
    isRendered(element) &&
    computedValue(element, 'visibility') === 'visible' &&
    !tree.closest(element, IN_CLOSED_DETAILS)
  );
}

module.exports = { IN_CLOSED_DETAILS, isShown };
