'use strict';
// The mouse, in Chromium's order of events.

const { fire } = require('#web/events.js');
const { flatLineage } = require('../dom/components.native');
const { isFocusable, moveFocus } = require('../dom/focus.js');
const { moveCaretToEnd } = require('../dom/html/editing.js');
const { isTextField } = require('../dom/html/kinds.js');
const { edits } = require('../dom/mutations.js');
const state = require('../dom/state.native');
const tree = require('../dom/tree.native');
const { MouseEvent, PointerEvent, WheelEvent } = require('../dom/ui-events.js');
const { PAGE, wrap, wrapOrNull } = require('../dom/wrappers.js');
const { aimAt } = require('./aim.js');
const { MOUSE_ID, pointer } = require('./pointer-capture.js');
const { activate } = require('./user-activation.js');

const MOUSE = { pointerId: MOUSE_ID, pointerType: 'mouse', isPrimary: true };
const DISABLED_CONTROL = ':is(button, input, select, textarea):disabled';
/** Each with its `button` and its count of clicks. */
const PRESSES = { left: [0, 1], second: [0, 2], right: [2, 1] };

/** Where the mouse is, and the selector that led it there. */
let place = { element: 0, x: 0, y: 0, selector: '' };
/** @type {{ lineage: number[], isSilenced: boolean, button: number, detail: number } | null} While a button is down. */
let held = null;

/**
 * @param {number} node
 * @param {string} type
 * @param {Record<string, unknown>} [init]
 * @returns {boolean} false if a listener cancelled it
 */
function send(node, type, init = undefined) {
  const isPointer = /pointer|^(aux)?click|contextmenu/.test(type);
  const travels = !type.endsWith('enter') && !type.endsWith('leave');
  const [x, y] = [place.x, place.y].map((length) => (type.startsWith('pointer') ? length : Math.floor(length)));
  const fields = {
    bubbles: travels,
    cancelable: travels,
    composed: travels,
    view: globalThis,
    buttons: pointer.buttons,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    button: isPointer ? -1 : 0,
  };
  const event = isPointer
    ? new PointerEvent(type, { ...MOUSE, ...fields, ...init })
    : new MouseEvent(type, { ...fields, ...init });
  if (init?.button === undefined) Object.defineProperty(event, 'which', { value: 0 });
  return fire(wrap(node), event);
}

/** @param {number} element */
function hover(element) {
  const former = state.hovered();
  if (former === element) return;
  state.setHovered(element);
  edits.changed();
  const [from, to] = [former ? flatLineage(former) : [], flatLineage(element)];
  const [left, entered] = [
    from.filter((node) => !to.includes(node)),
    to.filter((node) => !from.includes(node)).reverse(),
  ];
  const [leaving, entering] = [{ relatedTarget: wrap(element) }, { relatedTarget: wrapOrNull(former) }];
  for (const device of ['pointer', 'mouse']) {
    if (former) send(former, `${device}out`, leaving);
    for (const node of left) send(node, `${device}leave`, leaving);
    send(element, `${device}over`, entering);
    for (const node of entered) send(node, `${device}enter`, entering);
  }
}

/** @param {number[]} lineage */
const nearestInPage = (lineage) => lineage.find(tree.isInPage) ?? PAGE;

function settleCapture() {
  const { holder, wanted } = pointer;
  if (holder === wanted) return;
  pointer.holder = wanted;
  if (holder) send(holder, 'lostpointercapture');
  if (wanted) send(wanted, 'gotpointercapture');
}

/** If the element that was aimed at has left the page, the mouse is over whatever took its place. */
function target() {
  settleCapture();
  if (pointer.holder || tree.isInPage(place.element)) return pointer.holder || place.element;
  return tree.query(PAGE, place.selector) || nearestInPage(held?.lineage ?? []);
}

/** @param {string} selector @returns {string | undefined} why it could not */
function aim(selector) {
  const found = aimAt(selector);
  if (typeof found === 'string') return found;
  place = { ...found, selector };
  return undefined;
}

/** @param {string} selector */
function moveTo(selector) {
  const problem = aim(selector);
  if (problem) return problem;
  hover(target());
  send(target(), 'pointermove');
  if (!held?.isSilenced) send(target(), 'mousemove');
  return undefined;
}

/** @param {keyof typeof PRESSES} which */
function pressButton(which) {
  const [button, detail] = PRESSES[which];
  const element = target();
  const lineage = flatLineage(element);
  pointer.buttons = button || 1;
  hover(element);
  state.setPressed(element);
  edits.changed();
  activate();
  if (tree.query(PAGE, ':popover-open'))
    require('../dom/html/overlays.js').dismissPopovers(
      element,
      tree.elementById(PAGE, tree.getAttribute(element, 'popovertarget') ?? ''),
    );
  const isSilenced = !send(element, 'pointerdown', { button, pressure: 0.5 });
  held = { lineage, isSilenced, button, detail };
  const present = nearestInPage(lineage);
  if (isSilenced || tree.closest(present, DISABLED_CONTROL) || send(present, 'mousedown', { button, detail })) {
    const focusable = lineage.find(isFocusable) ?? 0;
    moveFocus(focusable);
    if (focusable && isTextField(focusable) && state.focused() === focusable) moveCaretToEnd(focusable);
  }
  if (which === 'right') send(nearestInPage(lineage), 'contextmenu', { button });
}

/** @param {string} selector Presses there with no move before. */
const pressOn = (selector) => aim(selector) ?? pressButton('left');

function release() {
  if (!held) return;
  const { lineage, isSilenced, button, detail } = held;
  const element = target();
  held = null;
  pointer.buttons = 0;
  state.setPressed(0);
  edits.changed();
  hover(element);
  send(element, 'pointerup', { button });
  if (!isSilenced && !tree.closest(element, DISABLED_CONTROL)) send(element, 'mouseup', { button, detail });
  const { holder } = pointer;
  pointer.wanted = 0;
  settleCapture();
  const clicked =
    holder || (element === lineage[0] ? element : flatLineage(element).find((node) => lineage.includes(node)));
  if (clicked && tree.isInPage(lineage[0]) && !tree.closest(clicked, DISABLED_CONTROL)) {
    send(clicked, button ? 'auxclick' : 'click', { button, detail, isPrimary: false });
    if (detail === 2) send(clicked, 'dblclick', { button, detail });
  }
  if (holder) hover(target());
}

/** @param {string} x @param {string} y Where the page is to be. */
function turnWheel(x, y) {
  const scrolling = require('../rendering/scrolling.js');
  const [element = PAGE] = require('../style/geometry.js').elementsUnder(PAGE, place.x, place.y, false);
  const [left, top] = scrolling.windowPosition();
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: globalThis,
    clientX: place.x,
    clientY: place.y,
  };
  if (fire(wrap(element), new WheelEvent('wheel', { ...init, deltaX: +x - left, deltaY: +y - top }))) {
    require('../style/update.js').updateLayout(false);
    scrolling.scrollTo(PAGE, [+x, +y], 'instant');
  }
}

module.exports = { moveTo, pressButton, pressOn, release, turnWheel };
