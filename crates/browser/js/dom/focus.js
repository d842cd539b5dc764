'use strict';
// https://html.spec.whatwg.org/#focus

const { fire } = require('#web/events.js');
const { commitEdit } = require('./html/editing.js');
const { integerAttribute } = require('./reflect.js');
const state = require('./state.native');
const tree = require('./tree.native');
const { FocusEvent } = require('./ui-events.js');
const { isShown } = require('./visibility.js');
const { PAGE, wrap, wrapOrNull } = require('./wrappers.js');

const NATURALLY_FOCUSABLE =
  'a[href], button, input, select, textarea, iframe, details > summary:first-of-type, ' +
  '[contenteditable]:not([contenteditable=false])';

/** @param {number} element */
function tabIndexOf(element) {
  return integerAttribute(element, 'tabindex') ?? (tree.matches(element, `a, ${NATURALLY_FOCUSABLE}`) ? 0 : -1);
}

/** @param {number} node */
function isFocusable(node) {
  const takesFocus = tree.matches(node, NATURALLY_FOCUSABLE) || integerAttribute(node, 'tabindex') !== null;
  return takesFocus && !state.isDisabled(node) && !tree.closest(node, '[inert]') && isShown(node);
}

/**
 * @param {number} element
 * @param {string} type
 * @param {number} other
 */
function announce(element, type, other) {
  const bubbles = type === 'focusin' || type === 'focusout';
  fire(
    wrap(element),
    new FocusEvent(type, { bubbles, composed: true, view: globalThis, relatedTarget: wrapOrNull(other) }),
  );
}

/**
 * A listener on the way may put the focus elsewhere, and then has the last word.
 * @param {number} element 0 to leave nothing focused
 */
function moveFocus(element) {
  const previous = state.focused();
  if (previous === element) return;
  if (previous) {
    state.setFocused(0);
    commitEdit(previous);
    for (const type of ['blur', 'focusout']) {
      if (state.focused()) element = 0;
      announce(previous, type, element);
    }
  }
  if (!element || state.focused() || !isFocusable(element)) return;
  state.setFocused(element);
  announce(element, 'focus', previous);
  if (state.focused() === element) announce(element, 'focusin', previous);
}

/** @param {number} element */
function focus(element) {
  if (isFocusable(element)) moveFocus(element);
}

function applyAutofocus() {
  const element = tree.queryAll(PAGE, '[autofocus]').find(isFocusable);
  if (element && !state.focused()) moveFocus(element);
}

/** Moves on as the Tab key does: positive tab indices in order, then the rest in tree order. */
function focusNext() {
  const current = state.focused();
  /** @param {number} element */
  const rank = (element) => (tabIndexOf(element) > 0 ? tabIndexOf(element) : 2 ** 31);
  const stops = tree
    .queryAll(PAGE, `[tabindex], ${NATURALLY_FOCUSABLE}`)
    .filter((element) => element === current || (isFocusable(element) && tabIndexOf(element) >= 0))
    .sort((a, b) => rank(a) - rank(b));
  moveFocus(stops[stops.indexOf(current) + 1] ?? 0);
}

module.exports = { applyAutofocus, focus, focusNext, isFocusable, moveFocus, tabIndexOf };
