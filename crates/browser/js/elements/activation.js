'use strict';
// What elements do when they are clicked: https://html.spec.whatwg.org/#activation

const { dispatch, fire, stateOf } = require('#web/events.js');
const { controlOf, controlType } = require('../controls/kinds.js');
const { PointerEvent } = require('../events/ui-events.js');
const { hasAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const { edits } = require('../tree/mutations.js');
const { fireAt, resolveUrl } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { findId, wrap } = require('../tree/wrappers.js');

/**
 * @typedef {import('#web/events.js').Activation} Activation
 * @typedef {import('#web/events.js').AnyEvent} AnyEvent
 */

/** @type {Set<number>} An element cannot be clicked again from within its own click. */
const beingClicked = new Set();

/**
 * A click that no pointer made.
 * @param {number} element
 * @param {boolean} trusted Whether the user caused the click, with a key or through a label.
 */
function simulateClick(element, trusted) {
  if (beingClicked.has(element) || (state.isDisabled(element) && tree.kindOf(element) !== 'fieldset')) return;
  const event = new PointerEvent('click', {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: globalThis,
    pointerId: -1,
  });
  beingClicked.add(element);
  try {
    (trusted ? fire : dispatch)(wrap(element), event);
  } finally {
    beingClicked.delete(element);
  }
}

/**
 * @param {number} element
 * @param {AnyEvent} event
 * @returns {Activation | null}
 */
function activationOf(element, event) {
  if (!('clientX' in event)) return null;
  switch (tree.kindOf(element)) {
    case 'input':
    case 'button':
      return controlActivation(element);
    case 'label':
      return { run: () => activateLabel(element, event) };
    case 'a':
    case 'area':
      return hasAttribute(element, 'href') ? { run: () => followLink(element) } : null;
    case 'summary':
      return tree.matches(element, 'details > summary:first-of-type')
        ? { run: () => toggleDetails(tree.parent(element)) }
        : null;
    default:
      return null;
  }
}

/**
 * @param {number} control
 * @returns {Activation}
 */
function controlActivation(control) {
  const type = controlType(control);
  if (type === 'checkbox' || type === 'radio') return checkActivation(control, type);
  return {
    run() {
      const form = state.formOwner(control);
      const popover = tree.elementById(tree.documentOf(control), tree.getAttribute(control, 'popovertarget') ?? '');
      const action = { show: true, hide: false }[tree.getAttribute(control, 'popovertargetaction') ?? ''];
      if (popover && hasAttribute(popover, 'popover')) require('./overlays.js').setPopover(popover, action);
      if (!form || state.isDisabled(control)) return;
      if (type === 'submit' || type === 'image') require('./submission.js').requestSubmit(form, control);
      else if (type === 'reset') require('./submission.js').reset(form);
    },
  };
}

/**
 * @param {number} input
 * @param {'checkbox' | 'radio'} type
 * @returns {Activation}
 */
function checkActivation(input, type) {
  const wasChecked = state.isChecked(input);
  const wasIndeterminate = state.isIndeterminate(input);
  const formerChoice = state.radioGroup(input).find(state.isChecked);
  return {
    before() {
      state.setChecked(input, type === 'radio' || !wasChecked);
      state.setIndeterminate(input, false);
    },
    canceled() {
      state.setChecked(input, wasChecked);
      state.setIndeterminate(input, wasIndeterminate);
      if (formerChoice) state.setChecked(formerChoice, true);
    },
    run() {
      if (state.isChecked(input) === wasChecked || !tree.isConnected(input)) return;
      edits.markDirty();
      fireAt(input, 'input', { bubbles: true, composed: true });
      fireAt(input, 'change', { bubbles: true });
    },
  };
}

/**
 * @param {number} label
 * @param {AnyEvent} event
 */
function activateLabel(label, event) {
  const control = controlOf(label);
  const { target, trusted } = stateOf(event);
  if (!control || tree.contains(control, findId(target))) return;
  if (tree.contains(label, tree.closest(findId(target), 'select, textarea, details') || tree.documentOf(label))) return;
  require('../controls/focus.js').focus(control);
  simulateClick(control, trusted);
}

/** @param {number} link */
function followLink(link) {
  const url = resolveUrl(tree.getAttribute(link, 'href') ?? '');
  // A download leaves the page as it is.
  if (url === null || hasAttribute(link, 'download')) return;
  require('../navigation/navigate.js').navigateTarget(url, tree.getAttribute(link, 'target'));
}

/** @param {number} details */
function toggleDetails(details) {
  if (details) setBooleanAttribute(details, 'open', !hasAttribute(details, 'open'));
}

module.exports = { activationOf, simulateClick };
