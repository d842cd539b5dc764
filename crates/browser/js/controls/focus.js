'use strict';
// https://html.spec.whatwg.org/#focus

const { fire } = require('#web/events.js');
const hooks = require('../base/hooks.js');
const { shared } = require('../base/shared.js');
const { FocusEvent } = require('../events/ui-events.js');
const { computedValue } = require('../style/cascade.native');
const { isShown } = require('../style/visibility.js');
const { integerAttribute } = require('../tree/attributes.js');
const { flatInclusiveAncestors, flatSubtree, rootOf, shadowOptions, shadowRoot } = require('../tree/components.native');
const { whenObservable } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { pageOf } = require('../tree/page.js');
const { retarget } = require('../tree/retargeting.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { DOCUMENT_NODE, ELEMENT_NODE, PAGE, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { commitEdit, enterField } = require('./editing.js');
const { isTextField } = require('./kinds.js');

const NATURALLY_FOCUSABLE = 'button, input, select, textarea, iframe, dialog[open], details > summary:first-of-type';

let fixesUpInFrames = false;
/** What last had the focus, and what had been clicked by then. With nothing focused, Tab goes on from the later. */
const latest = shared('latest focus', () => ({ focused: 0, clicked: 0 }));

/** @param {number} element A link that can be edited takes no focus. */
function takesFocusByNature(element) {
  const host = state.editingHost(element);
  return (
    (host === element && tree.kindOf(element) !== 'html') ||
    tree.matches(element, NATURALLY_FOCUSABLE) ||
    (!host && tree.matches(element, 'a[href]'))
  );
}

/** @param {number} element */
function tabIndexOf(element) {
  return (
    integerAttribute(element, 'tabindex') ?? (tree.kindOf(element) === 'a' || takesFocusByNature(element) ? 0 : -1)
  );
}

/** @param {number} element */
function canHoldFocus(element) {
  if (state.isDisabled(element) || state.isInert(element) || !isShown(element)) return false;
  const skipsContent = (/** @type {number} */ each) => computedValue(each, 'content-visibility') === 'hidden';
  return (
    computedValue(element, 'display') !== 'contents' && !flatInclusiveAncestors(element).slice(1).some(skipsContent)
  );
}

/** @param {number} node */
function isFocusable(node) {
  return (takesFocusByNature(node) || integerAttribute(node, 'tabindex') !== null) && canHoldFocus(node);
}

/** @param {number} element @param {number} axis Style must be clean. */
const scrollsByUser = (element, axis) => /auto|scroll/.test(computedValue(element, `overflow-${'xy'[axis]}`));

/** @param {number} element Tab and scripts can focus a box that scrolls, although a click does not. */
function isFocusableScroller(element) {
  if (
    tree.matches(element, ':root, body') ||
    !isShown(element) ||
    !(scrollsByUser(element, 0) || scrollsByUser(element, 1))
  )
    return false;
  require('../style/update.js').updateLayoutOf(element, false);
  const overflow = require('../style/layout.native').overflow(element);
  return overflow.some((length, axis) => length > 0 && scrollsByUser(element, axis)) && canHoldFocus(element);
}

/** @param {number} element */
const canBeFocused = (element) => isFocusable(element) || isFocusableScroller(element);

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
 * @param {boolean} [bringsSelection] Not so for the mouse, which places the caret afterwards.
 */
function moveFocus(element, bringsSelection = false) {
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
  if (!element || state.focused() || !canBeFocused(element)) return;
  state.setFocused(element);
  Object.assign(latest, { focused: element, clicked: state.clicked() });
  edits.markDirty();
  if (bringsSelection && isTextField(element)) enterField(element);
  else if (bringsSelection && state.editingHost(element) === element) hooks.editing(element).selectOnFocus(element);
  if (!fixesUpInFrames) whenObservable('focus', fixUpInFrames);
  fireFocusEvent(element, 'focus', previous);
  if (state.focused() === element) fireFocusEvent(element, 'focusin', previous);
}

const isLost = () => state.focused() !== 0 && !canBeFocused(state.focused());

/** https://html.spec.whatwg.org/#focus-fixup-rule */
function fixUp() {
  if (isLost()) moveFocus(0);
}

/** @param {number} element @param {string} attribute Chromium does not wait for the frame after these changes. */
function focusedAttributeChanged(element, attribute) {
  if (attribute === 'hidden' ? !isShown(element) : !takesFocusByNature(element) && !canBeFocused(element)) moveFocus(0);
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
  if (!root || !shadowOptions(root).delegatesFocus) return void (canBeFocused(element) && moveFocus(element, true));
  const delegate = flatSubtree(element)
    .slice(1)
    .find((each) => tree.nodeType(each) === ELEMENT_NODE && isFocusable(each));
  if (delegate && !tree.matches(element, ':focus')) moveFocus(delegate, true);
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
  if (element && !state.focused()) moveFocus(element, true);
}

module.exports = {
  activeElementOf,
  applyAutofocus,
  fixUpForKey,
  focus,
  focusByScript,
  focusedAttributeChanged,
  isFocusable,
  isFocusableScroller,
  latest,
  moveFocus,
  scrollsByUser,
  tabIndexOf,
};
