'use strict';
// https://html.spec.whatwg.org/#the-details-element. Dialogs and popovers fire the same `toggle` event.

const { fire } = require('#web/events.js');
const { ToggleEvent } = require('../events/ui-events.js');
const { queueTask } = require('../tasks.native');
const { hasAttribute, setBooleanAttribute } = require('../tree/attributes.js');
const tree = require('../tree/tree.native');
const { wrap } = require('../tree/wrappers.js');

/** @type {Map<number, { oldState: string }>} Changes in a row give one `toggle` event, from the last task. */
const pendingToggles = new Map();

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  attributeChanged(details, _, wasOpen) {
    const [isOpen, name] = [hasAttribute(details, 'open'), tree.getAttribute(details, 'name')];
    if (isOpen === wasOpen) return;
    queueToggleEvent(details, isOpen);
    for (const other of isOpen && name ? tree.queryAll(tree.documentOf(details), 'details[open]') : []) {
      if (other !== details && tree.getAttribute(other, 'name') === name) setBooleanAttribute(other, 'open', false);
    }
  },
};

/** @param {number} element @param {boolean} isOpen */
function queueToggleEvent(element, isOpen) {
  const [formerState, newState] = isOpen ? ['closed', 'open'] : ['open', 'closed'];
  const toggle = { oldState: pendingToggles.get(element)?.oldState ?? formerState };
  pendingToggles.set(element, toggle);
  queueTask('dom-manipulation', () => {
    if (pendingToggles.get(element) !== toggle) return;
    pendingToggles.delete(element);
    fire(wrap(element), new ToggleEvent('toggle', { ...toggle, newState }));
  });
}

module.exports = { queueToggleEvent, steps };
