'use strict';
// Dialogs and popovers: https://html.spec.whatwg.org/#the-dialog-element, https://html.spec.whatwg.org/#popover

const { fire } = require('#web/events.js');
const { defineInterface } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { focus, isFocusable, moveFocus } = require('../controls/focus.js');
const { ToggleEvent } = require('../events/ui-events.js');
const { reflect } = require('../nodes/reflect.js');
const { atNextFrame } = require('../rendering/update.js');
const { hasAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const { flatSubtree } = require('../tree/components.native');
const { edits } = require('../tree/mutations.js');
const { fireAt } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, PAGE, idOf, wrap } = require('../tree/wrappers.js');
const { queueToggleEvent } = require('./details.js');
const { HTMLElement } = require('./html-element.js');

/** @type {Map<number, string>} */
const returnValues = new Map();
/** @type {Map<number, number>} What had the focus when each dialog opened. */
const formerFocus = new Map();

/** @param {number} element @param {boolean} opens @returns {boolean} false if a listener forbade it */
function mayToggle(element, opens) {
  const [oldState, newState] = opens ? ['closed', 'open'] : ['open', 'closed'];
  return fire(wrap(element), new ToggleEvent('beforetoggle', { cancelable: opens, oldState, newState }));
}

/** @param {number} dialog @param {boolean} isModal @param {string} member */
function open(dialog, isModal, member) {
  if (hasAttribute(dialog, 'open')) {
    if (tree.matches(dialog, ':modal') === isModal) return;
    throw domError(
      'InvalidStateError',
      member,
      `The dialog is already open as a ${isModal ? 'non-modal' : 'modal'} dialog.`,
    );
  }
  if (isModal && !tree.isConnected(dialog))
    throw domError('InvalidStateError', member, 'The element is not in a Document.');
  if (!mayToggle(dialog, true)) return;
  queueToggleEvent(dialog, true);
  state.setModal(dialog, isModal);
  setBooleanAttribute(dialog, 'open', true);
  formerFocus.set(dialog, state.focused());
  const candidates = flatSubtree(dialog)
    .slice(1)
    .filter((node) => tree.nodeType(node) === ELEMENT_NODE && isFocusable(node));
  moveFocus(candidates.find((each) => hasAttribute(each, 'autofocus')) ?? candidates[0] ?? dialog);
}

/** @param {number} dialog @param {unknown} result */
function closeDialog(dialog, result) {
  if (!hasAttribute(dialog, 'open')) return;
  mayToggle(dialog, false);
  queueToggleEvent(dialog, false);
  state.setModal(dialog, false);
  setBooleanAttribute(dialog, 'open', false);
  if (result !== undefined) returnValues.set(dialog, `${result}`);
  const former = formerFocus.get(dialog);
  if (former) focus(former);
  // Chromium fires this in a frame.
  atNextFrame('animations', () => fireAt(dialog, 'close'));
}

/** @param {number} dialog @param {unknown} [result] */
function requestClose(dialog, result) {
  if (hasAttribute(dialog, 'open') && fireAt(dialog, 'cancel', { cancelable: true })) closeDialog(dialog, result);
}

class HTMLDialogElement extends HTMLElement {
  get returnValue() {
    return returnValues.get(idOf(this)) ?? '';
  }

  set returnValue(value) {
    returnValues.set(idOf(this), `${value}`);
  }

  show() {
    open(idOf(this), false, 'HTMLDialogElement.show');
  }

  showModal() {
    open(idOf(this), true, 'HTMLDialogElement.showModal');
  }

  close(result = undefined) {
    closeDialog(idOf(this), result);
  }

  requestClose(result = undefined) {
    requestClose(idOf(this), result);
  }
}
reflect(HTMLDialogElement, 'open:flag');
defineInterface(HTMLDialogElement);

const LIGHT_DISMISSABLE = ':popover-open:not([popover=manual])';

/**
 * @param {number} element
 * @param {boolean | undefined} opens Undefined to toggle.
 * @returns {boolean} whether it is open afterwards
 */
function setPopover(element, opens, member = 'HTMLElement.togglePopover') {
  if (!hasAttribute(element, 'popover'))
    throw domError('NotSupportedError', member, 'Not supported on elements that are not popovers.');
  const isOpen = tree.matches(element, ':popover-open');
  if (opens === isOpen) return isOpen;
  if (!tree.isConnected(element))
    throw domError('InvalidStateError', member, 'Invalid on disconnected popover elements.');
  if (!mayToggle(element, !isOpen)) return false;
  if (tree.getAttribute(element, 'popover') !== 'manual')
    dismissPopovers(isOpen ? tree.parent(element) : element, element);
  state.setPopoverOpen(element, !isOpen);
  edits.markDirty();
  queueToggleEvent(element, !isOpen);
  return !isOpen;
}

/** @param {number} node Closes every auto popover but `spared` and those that contain this node. */
function dismissPopovers(node, spared = 0) {
  for (const popover of tree.queryAll(PAGE, LIGHT_DISMISSABLE).reverse()) {
    if (popover !== spared && !tree.contains(popover, node)) setPopover(popover, false);
  }
}

/** @param {number} clicked Closes the popovers that neither contain this element nor are opened by it. */
function lightDismiss(clicked) {
  const invoker = tree.closest(clicked, '[popovertarget]');
  const invoked = invoker && tree.elementById(PAGE, tree.getAttribute(invoker, 'popovertarget') ?? '');
  dismissPopovers(clicked, invoked);
}

/** What the Escape key does. */
function dismissTopmost() {
  const topmost = state.topLayer().findLast((each) => tree.matches(each, `${LIGHT_DISMISSABLE}, :modal`));
  if (topmost && tree.matches(topmost, ':modal')) requestClose(topmost);
  else if (topmost) setPopover(topmost, false);
}

module.exports = { HTMLDialogElement, closeDialog, lightDismiss, dismissTopmost, setPopover };
