'use strict';
// https://html.spec.whatwg.org/#the-slot-element

const { defineInterface } = require('#web/webidl.js');
const { reflect } = require('../nodes/reflect.js');
const components = require('../tree/components.native');
const { finishMutation } = require('../tree/mutations.js');
const { isInShadow } = require('../tree/retargeting.js');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, TEXT_NODE, idOf, nodeArgument, wrap } = require('../tree/wrappers.js');
const { HTMLElement } = require('./html-element.js');

/** @param {number} slot @returns {number[]} */
function flattened(slot) {
  const assigned = components.assignedNodes(slot);
  const isSlottable = (/** @type {number} */ node) => [ELEMENT_NODE, TEXT_NODE].includes(tree.nodeType(node));
  const shown = assigned.length > 0 || !isInShadow(slot) ? assigned : tree.children(slot).filter(isSlottable);
  return shown.flatMap((node) => (tree.kindOf(node) === 'slot' && isInShadow(node) ? flattened(node) : node));
}

/** @param {object} slot @param {{ flatten?: boolean }} [options] */
const assignedTo = (slot, options) => (options?.flatten ? flattened : components.assignedNodes)(idOf(slot));

class HTMLSlotElement extends HTMLElement {
  /** @param {{ flatten?: boolean }} [options] */
  assignedNodes(options = undefined) {
    return assignedTo(this, options).map(wrap);
  }

  /** @param {{ flatten?: boolean }} [options] */
  assignedElements(options = undefined) {
    return assignedTo(this, options)
      .filter((node) => tree.nodeType(node) === ELEMENT_NODE)
      .map(wrap);
  }

  /** @param {object[]} nodes */
  assign(...nodes) {
    components.assign(idOf(this), [...new Set(nodes.map((node) => nodeArgument(node, 'HTMLSlotElement.assign')))]);
    finishMutation();
  }
}
reflect(HTMLSlotElement, 'name');
defineInterface(HTMLSlotElement);

module.exports = { HTMLSlotElement };
