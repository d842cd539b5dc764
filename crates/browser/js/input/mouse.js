'use strict';
// The mouse, in Chromium's order of events. Each event goes to what lies under it at that moment.

const { isFocusable, moveFocus } = require('../controls/focus.js');
const { pointer } = require('../events/pointer-capture.js');
const { activate } = require('../events/user-activation.js');
const { windowPosition } = require('../style/geometry.js');
const { flatInclusiveAncestors } = require('../tree/components.native');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { hitTest, hover, nearestInPage, pathTo, send, setActive, target } = require('./hover.js');
const { dragSelection, placeCaret } = require('./selecting.js');
const { moveOnto, noteMissedPress, toLocator } = require('./targeting.js');

/**
 * @typedef {object} Press
 * @property {number[]} ancestors The element that was pressed, and its ancestors.
 * @property {boolean} preventsMouseEvents `pointerdown` was cancelled, so no mouse events follow.
 * @property {number} draggable What a move would begin to drag, or 0.
 * @property {(() => void) | null} [drop] Ends that drag.
 * @property {boolean} [selects] A move changes the selection.
 * @property {number} button
 * @property {number} detail
 */

/** The `button` and the `detail`, which counts clicks, of each kind of press. */
const PRESSES = { left: [0, 1], second: [0, 2], right: [2, 1] };
const DRAGGABLE = '[draggable=true i], :is(a[href], img):not([draggable=false i])';
/** A shorter move with the button down drags nothing. */
const DRAG_THRESHOLD = 4;

/** @type {Press | null} While a button is down. */
let press = null;

function processPendingCapture() {
  const { captureTarget, pendingCapture } = pointer;
  pointer.captureTarget = pointer.pendingCapture = pendingCapture && tree.isInPage(pendingCapture) ? pendingCapture : 0;
  if (captureTarget === pointer.captureTarget) return;
  if (captureTarget)
    send(tree.isInPage(captureTarget) ? captureTarget : tree.documentOf(captureTarget), 'lostpointercapture');
  if (pointer.captureTarget) send(pointer.captureTarget, 'gotpointercapture');
}

/** Finds the target of the next events, and fires boundary events if that has changed. */
function updateTarget() {
  processPendingCapture();
  const element = target();
  hover(element);
  return flatInclusiveAncestors(element);
}

/**
 * @param {string} json A locator.
 * @param {import('./targeting.js').Purpose} purpose
 */
function moveTo(json, purpose) {
  const [{ x, y }, locator] = [pointer, toLocator(json)];
  const problem = moveOnto(locator, purpose);
  if (problem) return problem;
  const ancestors = updateTarget();
  if (purpose === 'press') noteMissedPress(locator, ancestors[0]);
  send(nearestInPage(ancestors), 'pointermove');
  if (!press?.preventsMouseEvents) send(nearestInPage(ancestors), 'mousemove');
  if (press?.draggable && Math.hypot(pointer.x - x, pointer.y - y) >= DRAG_THRESHOLD)
    press.drop = require('./drag.js').startDrag(press.draggable);
  else if (press?.selects && !press.drop) dragSelection(nearestInPage(ancestors));
  return undefined;
}

/** @param {keyof typeof PRESSES} which @param {import('../scenario/locators.js').Locator} [selector] The element that the scenario means to press. */
function pressButton(which, selector = undefined) {
  const [button, detail] = PRESSES[which];
  Object.assign(pointer, { buttons: button || 1, hasPressed: true });
  const ancestors = updateTarget();
  if (selector) noteMissedPress(selector, ancestors[0]);
  state.setClicked(ancestors[0]);
  setActive(ancestors[0]);
  activate();
  const preventsMouseEvents = !send(ancestors[0], 'pointerdown', { button, pressure: 0.5 });
  press = { ancestors, preventsMouseEvents, button, detail, draggable: 0 };
  if (!preventsMouseEvents && send(nearestInPage(ancestors), 'mousedown', { button, detail })) {
    const focusable = pathTo(nearestInPage(ancestors)).reverse().flat().find(isFocusable) ?? 0;
    moveFocus(focusable);
    press.selects = placeCaret(nearestInPage(ancestors), button, detail);
    press.draggable = ancestors.find((node) => tree.matches(node, DRAGGABLE)) ?? 0;
  }
  if (which === 'right') send(hitTest(), 'contextmenu', { button });
}

/** @param {string} json Presses on this element, with no move events first. */
const pressOn = (json) => moveOnto(toLocator(json), 'click') ?? pressButton('left', toLocator(json));

/** @param {string} json */
const moveAndPress = (json) => moveTo(json, 'press') ?? pressButton('left');

function release() {
  if (!press) return;
  const { ancestors: pressed, preventsMouseEvents, button, detail, drop } = press;
  press = null;
  if (drop) return drop();
  pointer.buttons = 0;
  const ancestors = updateTarget();
  setActive(0);
  send(ancestors[0], 'pointerup', { button });
  if (!preventsMouseEvents) send(nearestInPage(ancestors), 'mouseup', { button, detail });
  const { captureTarget } = pointer;
  pointer.pendingCapture = 0;
  processPendingCapture();
  const clicked = captureTarget || ancestors.find((node) => pressed.includes(node) && tree.isInPage(node));
  if (clicked && tree.query(PAGE, ':popover-open')) require('../elements/overlays.js').lightDismiss(clicked);
  if (clicked && state.clicked()) {
    send(clicked, button ? 'auxclick' : 'click', { button, detail, isPrimary: false });
    if (detail === 2) send(clicked, 'dblclick', { button, detail });
  }
  if (captureTarget) hover(target());
  else if (!tree.isInPage(ancestors[0])) hover(nearestInPage(ancestors));
}

/** @param {string} x @param {string} y The scroll position to reach. */
function turnWheel(x, y) {
  const [left, top] = windowPosition();
  if (send(hitTest(), 'wheel', { deltaX: +x - left, deltaY: +y - top })) {
    require('../style/update.js').updateLayout(false);
    require('../rendering/scrolling.js').scrollTo(PAGE, [+x, +y], 'instant');
  }
}

module.exports = { moveAndPress, moveTo, pressButton, pressOn, release, turnWheel };
