'use strict';
// What the mouse does to the selection. Outside fields and editing hosts it is followed only if the page could notice.

const { isTextField } = require('../controls/kinds.js');
const { isObservable } = require('../tree/feature-use.js');
const { page, pageOf, requireFor } = require('../tree/page.js');
const { editingHost, focused } = require('../tree/state.native');
const { pointIn } = require('./mouse-events.js');

/** @param {number} element @returns {typeof import('../editing/pointing.js')} */
const pointingFor = (element) => requireFor(element, 'browser/editing/pointing.js');

/** @param {number} element @param {number} button @param {number} clicks @returns {boolean} whether a drag would select */
function placeCaret(element, button, clicks) {
  const matters = isTextField(element)
    ? element === focused()
    : editingHost(element) !== 0 || isObservable('selection');
  const [x, y] = pointIn(pageOf(element) ?? page);
  return matters && pointingFor(element).selectAt(element, x, y, clicks, button !== 0);
}

/** @param {number} element */
function dragSelection(element) {
  const [x, y] = pointIn(pageOf(element) ?? page);
  pointingFor(element).dragTo(element, x, y);
}

module.exports = { dragSelection, placeCaret };
