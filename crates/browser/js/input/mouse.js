'use strict';
// The mouse, in Chromium's order of events. Each event goes to what lies under it at that moment.

const { moveCaretToEnd } = require('../controls/editing.js');
const { isFocusable, moveFocus } = require('../controls/focus.js');
const { isTextField } = require('../controls/kinds.js');
const { pointer } = require('../events/pointer-capture.js');
const { activate } = require('../events/user-activation.js');
const { windowPosition } = require('../style/geometry.js');
const { flatLineage } = require('../tree/components.native');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { hitTest, hover, nearestInPage, pathTo, send, setActive, target } = require('./hover.js');
const { aimAt, remarkOnMiss } = require('./targeting.js');

/**
 * @typedef {object} Press
 * @property {number[]} lineage Of the element that was pressed.
 * @property {boolean} isSilenced `pointerdown` was cancelled, so no mouse events follow.
 * @property {number} draggable What a move would begin to drag, or 0.
 * @property {(() => void) | null} [drop] Ends that drag.
 * @property {number} button
 * @property {number} detail
 */

/** Each with its `button` and its count of clicks. */
const PRESSES = { left: [0, 1], second: [0, 2], right: [2, 1] };
const DRAGGABLE = '[draggable=true i], :is(a[href], img):not([draggable=false i])';
/** A shorter move with the button down drags nothing. */
const SHORTEST_DRAG = 4;

/** @type {Press | null} While a button is down. */
let held = null;

function settleCapture() {
  const { holder, wanted } = pointer;
  pointer.holder = pointer.wanted = wanted && tree.isInPage(wanted) ? wanted : 0;
  if (holder === pointer.holder) return;
  if (holder) send(tree.isInPage(holder) ? holder : tree.documentOf(holder), 'lostpointercapture');
  if (pointer.holder) send(pointer.holder, 'gotpointercapture');
}

/** Finds the element for the next events, and tells the page if that is another than before. */
function arrive() {
  settleCapture();
  const element = target();
  hover(element);
  return flatLineage(element);
}

/**
 * @param {string} selector
 * @param {import('./targeting.js').Purpose} purpose
 * @returns {string | undefined} why it could not
 */
function moveTo(selector, purpose) {
  const { x, y } = pointer;
  const problem = aimAt(selector, purpose);
  if (problem) return problem;
  const lineage = arrive();
  if (purpose === 'press') remarkOnMiss(selector, lineage[0]);
  send(nearestInPage(lineage), 'pointermove');
  if (!held?.isSilenced) send(nearestInPage(lineage), 'mousemove');
  if (held?.draggable && Math.hypot(pointer.x - x, pointer.y - y) >= SHORTEST_DRAG)
    held.drop = require('./drag.js').startDrag(held.draggable);
  return undefined;
}

/** @param {keyof typeof PRESSES} which @param {string} [selector] What the press is meant for. */
function pressButton(which, selector = undefined) {
  const [button, detail] = PRESSES[which];
  Object.assign(pointer, { buttons: button || 1, hasPressed: true });
  const lineage = arrive();
  if (selector) remarkOnMiss(selector, lineage[0]);
  state.setClicked(lineage[0]);
  setActive(lineage[0]);
  activate();
  const isSilenced = !send(lineage[0], 'pointerdown', { button, pressure: 0.5 });
  held = { lineage, isSilenced, button, detail, draggable: 0 };
  if (isSilenced || send(nearestInPage(lineage), 'mousedown', { button, detail })) {
    const focusable = pathTo(nearestInPage(lineage)).reverse().flat().find(isFocusable) ?? 0;
    moveFocus(focusable);
    if (focusable && isTextField(focusable) && state.focused() === focusable) moveCaretToEnd(focusable);
    held.draggable = lineage.find((node) => tree.matches(node, DRAGGABLE)) ?? 0;
  }
  if (which === 'right') send(hitTest(), 'contextmenu', { button });
}

/** @param {string} selector Presses there with no move before. */
const pressOn = (selector) => aimAt(selector, 'click') ?? pressButton('left', selector);

function release() {
  if (!held) return;
  const { lineage: pressed, isSilenced, button, detail, drop } = held;
  held = null;
  if (drop) return drop();
  pointer.buttons = 0;
  const lineage = arrive();
  setActive(0);
  send(lineage[0], 'pointerup', { button });
  if (!isSilenced) send(nearestInPage(lineage), 'mouseup', { button, detail });
  const { holder } = pointer;
  pointer.wanted = 0;
  settleCapture();
  const clicked = holder || lineage.find((node) => pressed.includes(node) && tree.isInPage(node));
  if (clicked && tree.query(PAGE, ':popover-open')) require('../elements/overlays.js').dismissLightly(clicked);
  if (clicked && state.clicked()) {
    send(clicked, button ? 'auxclick' : 'click', { button, detail, isPrimary: false });
    if (detail === 2) send(clicked, 'dblclick', { button, detail });
  }
  if (holder) hover(target());
  else if (!tree.isInPage(lineage[0])) hover(nearestInPage(lineage));
}

/** @param {string} x @param {string} y Where the page is to be. */
function turnWheel(x, y) {
  const [left, top] = windowPosition();
  if (send(hitTest(), 'wheel', { deltaX: +x - left, deltaY: +y - top })) {
    require('../style/update.js').updateLayout(false);
    require('../rendering/scrolling.js').scrollTo(PAGE, [+x, +y], 'instant');
  }
}

module.exports = { moveTo, pressButton, pressOn, release, turnWheel };
