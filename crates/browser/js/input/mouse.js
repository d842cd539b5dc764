'use strict';
// The mouse, in Chromium's order of events. With no layout it points at an element, not at a place.

const { fire } = require('#web/events.js');
const { isFocusable, moveFocus } = require('../dom/focus.js');
const { moveCaretToEnd } = require('../dom/html/editing.js');
const { isTextField } = require('../dom/html/kinds.js');
const state = require('../dom/state.native');
const tree = require('../dom/tree.native');
const { MouseEvent, PointerEvent } = require('../dom/ui-events.js');
const { PAGE, wrap, wrapOrNull } = require('../dom/wrappers.js');

const MOUSE = { pointerId: 1, pointerType: 'mouse', isPrimary: true };
const DISABLED_CONTROL = ':is(button, input, select, textarea):disabled';
const MOST_IDS_SHOWN = 20;

/** @type {{ selector: string, lineage: number[], isSilenced: boolean } | null} While the button is down. */
let held = null;

/**
 * @param {number} node
 * @param {string} type
 * @param {Record<string, unknown>} init
 * @returns {boolean} false if a listener cancelled it
 */
function send(node, type, init) {
  const isPointer = type.startsWith('pointer') || type === 'click';
  const travels = !type.endsWith('enter') && !type.endsWith('leave');
  const fields = { bubbles: travels, cancelable: travels, composed: travels, view: globalThis, ...init };
  return fire(wrap(node), isPointer ? new PointerEvent(type, { ...MOUSE, ...fields }) : new MouseEvent(type, fields));
}

/**
 * @param {number} element
 * @param {number} buttons
 */
function hover(element, buttons) {
  const former = state.hovered();
  if (former === element) return;
  state.setHovered(element);
  const left = former ? tree.lineage(former).filter((node) => !tree.contains(node, element)) : [];
  const entered = tree
    .lineage(element)
    .filter((node) => !former || !tree.contains(node, former))
    .reverse();
  const leaving = { buttons, relatedTarget: wrap(element) };
  const entering = { buttons, relatedTarget: wrapOrNull(former) };
  for (const device of ['pointer', 'mouse']) {
    if (former) send(former, `${device}out`, leaving);
    for (const node of left) send(node, `${device}leave`, leaving);
    send(element, `${device}over`, entering);
    for (const node of entered) send(node, `${device}enter`, entering);
  }
}

/** @param {string} selector */
function describeMiss(selector) {
  const ids = tree.queryAll(PAGE, '[id]').map((element) => `#${tree.getAttribute(element, 'id')}`);
  const shown = ids.length > MOST_IDS_SHOWN ? [...ids.slice(0, MOST_IDS_SHOWN), '...'] : ids;
  const hint = ids.length > 0 ? `The page's ids are ${shown.join(', ')}` : 'No element of the page has an id';
  return `no element matches '${selector}' when it is to be clicked. ${hint}`;
}

/**
 * Presses the button over the first element that matches.
 * @param {string} selector
 * @returns {string | undefined} why it could not
 */
function press(selector) {
  const problem = tree.selectorProblem(selector);
  if (problem) return `the selector '${selector}' uses :${problem}, which is not supported. Name the element by its id`;
  if (problem !== null) return `'${selector}' is not a valid CSS selector. An element with the id "go" is '#go'`;
  const element = tree.query(PAGE, selector);
  if (!element) return describeMiss(selector);

  const lineage = tree.lineage(element);
  hover(element, 1);
  state.setPressed(element);
  const isSilenced = !send(element, 'pointerdown', { buttons: 1, pressure: 0.5 });
  held = { selector, lineage, isSilenced };
  const target = nearestInPage(lineage);
  if (isSilenced || tree.closest(target, DISABLED_CONTROL) || send(target, 'mousedown', { buttons: 1, detail: 1 })) {
    const focusable = lineage.find(isFocusable) ?? 0;
    moveFocus(focusable);
    if (focusable && isTextField(focusable) && state.focused() === focusable) moveCaretToEnd(focusable);
  }
  return undefined;
}

/** @param {number[]} lineage */
function nearestInPage(lineage) {
  return lineage.find(tree.isInPage) ?? PAGE;
}

/** Lets the button go. If the pressed element has left the page, the mouse is over whatever took its place. */
function release() {
  if (!held) return;
  const { selector, lineage, isSilenced } = held;
  const [pressed] = lineage;
  held = null;
  state.setPressed(0);
  const element = tree.isInPage(pressed) ? pressed : tree.query(PAGE, selector) || nearestInPage(lineage);
  hover(element, 0);
  send(element, 'pointerup', {});
  if (!isSilenced && !tree.closest(element, DISABLED_CONTROL)) send(element, 'mouseup', { detail: 1 });
  if (tree.isInPage(pressed) && !tree.closest(pressed, DISABLED_CONTROL))
    send(pressed, 'click', { detail: 1, isPrimary: false });
}

module.exports = { press, release };
