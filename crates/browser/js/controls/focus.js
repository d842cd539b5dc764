'use strict';
// https://html.spec.whatwg.org/#focus

const { fire } = require('#web/events.js');
const { FocusEvent } = require('../events/ui-events.js');
const { isShown } = require('../style/visibility.js');
const { integerAttribute } = require('../tree/attributes.js');
const { flatSubtree, rootOf, shadowOptions, shadowRoot } = require('../tree/components.native');
const { whenObservable } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { pageOf } = require('../tree/page.js');
const { retarget } = require('../tree/retargeting.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { DOCUMENT_NODE, ELEMENT_NODE, PAGE, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { commitEdit } = require('./editing.js');

const NATURALLY_FOCUSABLE =
  'a[href], button, input, select, textarea, iframe, dialog[open], details > summary:first-of-type, ' +
  '[contenteditable]:not([contenteditable=false])';

let fixesUpInFrames = false;

/** @param {number} element */
function tabIndexOf(element) {
  return integerAttribute(element, 'tabindex') ?? (tree.matches(element, `a, ${NATURALLY_FOCUSABLE}`) ? 0 : -1);
}

/** @param {number} node */
function isFocusable(node) {
  const takesFocus = tree.matches(node, NATURALLY_FOCUSABLE) || integerAttribute(node, 'tabindex') !== null;
  return takesFocus && !state.isDisabled(node) && !state.isInert(node) && isShown(node);
}

/** @param {number} root A document or a shadow root. */
function activeElementOf(root) {
  let element = state.focused();
  while (element && tree.documentOf(element) !== tree.documentOf(root)) element = pageOf(element)?.frameElement ?? 0;
  element &&= retarget(element, root);
  if (element && rootOf(element) === root) return element;
  return tree.nodeType(root) === DOCUMENT_NODE ? tree.query(root, 'body') : 0;
}

/**
 * @param {number} element
 * @param {string} type
 * @param {number} other
 */
function fireFocusEvent(element, type, other) {
  const bubbles = type === 'focusin' || type === 'focusout';
  fire(
    wrap(element),
    new FocusEvent(type, { bubbles, composed: true, view: globalThis, relatedTarget: wrapOrNull(other) }),
  );
}

/**
 * If a `blur` or `focusout` listener moves the focus elsewhere, it stays there.
 * @param {number} element 0 to leave nothing focused
 */
function moveFocus(element) {
  const previous = state.focused();
  if (previous === element) return;
  if (previous) {
    state.setFocused(0);
    edits.markDirty();
    commitEdit(previous);
    for (const type of ['blur', 'focusout']) {
      if (state.focused()) element = 0;
      fireFocusEvent(previous, type, element);
    }
  }
  if (!element || state.focused() || !isFocusable(element)) return;
  state.setFocused(element);
  edits.markDirty();
  if (!fixesUpInFrames) whenObservable('focus', fixUpInFrames);
  fireFocusEvent(element, 'focus', previous);
  if (state.focused() === element) fireFocusEvent(element, 'focusin', previous);
}

const isLost = () => state.focused() !== 0 && !isFocusable(state.focused());

/** https://html.spec.whatwg.org/#focus-fixup-rule */
function fixUp() {
  if (isLost()) moveFocus(0);
}

function fixUpInFrames() {
  fixesUpInFrames = true;
  require('../rendering/update.js').inEachFrame('focus', fixUp);
  require('../rendering/preview.js').requestFrameIf(() => {
    if (state.focused()) require('../style/cascade.native').restyleUntraced(state.focused());
    return isLost();
  });
}

/** The fixup runs in frames only if the page can observe the focus. Either way, a key must not go to a hidden element. */
function fixUpForKey() {
  if (!fixesUpInFrames) fixUp();
}

/** @param {number} element */
function focus(element) {
  const root = shadowRoot(element);
  if (!root || !shadowOptions(root).delegatesFocus) return void (isFocusable(element) && moveFocus(element));
  const delegate = flatSubtree(element)
    .slice(1)
    .find((each) => tree.nodeType(each) === ELEMENT_NODE && isFocusable(each));
  if (delegate && !tree.matches(element, ':focus')) moveFocus(delegate);
}

/** @param {number} element @param {boolean} scrolls */
function focusByScript(element, scrolls) {
  const former = state.focused();
  focus(element);
  if (scrolls && former !== element && state.focused() === element)
    require('../rendering/scrolling.js').scrollToShow(element, ['if needed', 'if needed']);
}

function applyAutofocus() {
  const element = tree.queryAll(PAGE, '[autofocus]').find(isFocusable);
  if (element && !state.focused()) moveFocus(element);
}

/** Moves on as the Tab key does: positive tab indices in order, then the rest in tree order. */
function focusNext(isBackward = false) {
  const current = state.focused();
  /** @param {number} element */
  const rank = (element) => (tabIndexOf(element) > 0 ? tabIndexOf(element) : 2 ** 31);
  /** @param {number} element A group of radio buttons is one tab stop. */
  const isStop = (element) =>
    isFocusable(element) &&
    tabIndexOf(element) >= 0 &&
    tree.kindOf(element) !== 'dialog' &&
    (state.isChecked(element) ||
      !tree.matches(element, '[type=radio]') ||
      !state.radioGroup(element).some(state.isChecked));
  const stops = flatSubtree(PAGE)
    .filter((node) => node === current || (tree.nodeType(node) === ELEMENT_NODE && isStop(node)))
    .sort((a, b) => rank(a) - rank(b));
  if (isBackward) stops.reverse();
  const next = stops[stops.indexOf(current) + 1] ?? 0;
  if (next && tree.kindOf(next) === 'input') require('./editing.js').select(next, 0, Infinity);
  moveFocus(next);
}

module.exports = {
  activeElementOf,
  applyAutofocus,
  fixUpForKey,
  focus,
  focusByScript,
  focusNext,
  isFocusable,
  moveFocus,
  tabIndexOf,
};
