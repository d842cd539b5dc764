'use strict';
// Changing attributes, with all that follows from it: https://dom.spec.whatwg.org/#handle-attribute-changes

const hooks = require('../base/hooks.js');
const { registeredAttributes, runAttributeSteps } = require('./element-steps.js');
const { noteSource } = require('./feature-use.js');
const { edits, finishMutation } = require('./mutations.js');
const { focused } = require('./state.native');
const tree = require('./tree.native');

/** @typedef {(element: number, namespace: string, name: string, lastValue: string) => void} RemovalListener */

/** A change to one of these can take the focus away at once. */
const FOCUS_ATTRIBUTES = new Set(['hidden', 'tabindex', 'contenteditable']);

/** @type {RemovalListener | null} */
let onRemoval = null;

/**
 * @param {number} element
 * @param {string} name In its final case.
 * @param {string} value
 */
function setAttribute(element, name, value) {
  setAttributeIn(element, '', '', name, value);
}

/**
 * @param {number} element
 * @param {string} namespace
 * @param {string} prefix
 * @param {string} name
 * @param {string} value
 */
function setAttributeIn(element, namespace, prefix, name, value) {
  const index = tree.findAttributeIn(element, namespace, name);
  const former = index >= 0 && (edits.observers || edits.reactions) ? tree.attributeAt(element, index)[3] : null;
  edits.observers?.queueRecord({ type: 'attributes', target: element, namespace, name, oldValue: former });
  tree.setAttribute(element, namespace, prefix, name, value);
  finishMutation();
  if (!namespace) runChangeSteps(element, name, value, index >= 0);
  edits.reactions?.batch(() => edits.reactions?.attributeChanged(element, namespace, name, former, value));
}

/**
 * @param {number} element
 * @param {number} index Nothing happens for -1.
 */
function removeAttributeAt(element, index) {
  if (index < 0) return;
  const [namespace, , name, value] = tree.attributeAt(element, index);
  edits.observers?.queueRecord({ type: 'attributes', target: element, namespace, name, oldValue: value });
  tree.removeAttributeAt(element, index);
  onRemoval?.(element, namespace, name, value);
  finishMutation();
  if (!namespace) runChangeSteps(element, name, null, true);
  edits.reactions?.batch(() => edits.reactions?.attributeChanged(element, namespace, name, value, null));
}

/**
 * @param {number} element
 * @param {string} name
 */
function removeAttribute(element, name) {
  removeAttributeAt(element, tree.findAttribute(element, name));
}

/**
 * @param {number} element
 * @param {string} name
 */
function hasAttribute(element, name) {
  return tree.findAttribute(element, name) >= 0;
}

/**
 * @param {number} element
 * @param {string} attribute
 */
function integerAttribute(element, attribute) {
  const value = parseInt(tree.getAttribute(element, attribute) ?? '', 10);
  return value === (value | 0) ? value | 0 : null;
}

/**
 * @param {number} element
 * @param {string} attribute
 * @param {readonly string[]} keywords The first is the default.
 */
function keywordAttribute(element, attribute, keywords) {
  const value = tree.getAttribute(element, attribute)?.toLowerCase() ?? '';
  return keywords.includes(value) ? value : keywords[0];
}

/**
 * @param {number} element
 * @param {string} name
 * @param {boolean} present
 */
function setBooleanAttribute(element, name, present) {
  if (present) setAttribute(element, name, '');
  else removeAttribute(element, name);
}

/**
 * @param {number} element
 * @param {string} name
 * @param {string | null} value
 * @param {boolean} wasPresent
 */
function runChangeSteps(element, name, value, wasPresent) {
  if (name === 'style') noteSource(value ?? '');
  else if (registeredAttributes.has(name)) runAttributeSteps(element, name, wasPresent);
  else if (FOCUS_ATTRIBUTES.has(name) && element === focused()) hooks.focusedAttributeChanged(element, name);
  else if (name.startsWith('on')) hooks.handlerAttributeChanged(element, name, value);
}

/** @param {RemovalListener} listener Lets `Attr` objects keep their value once they are removed. */
function watchRemovals(listener) {
  onRemoval = listener;
}

module.exports = {
  hasAttribute,
  integerAttribute,
  keywordAttribute,
  removeAttribute,
  removeAttributeAt,
  setAttribute,
  setAttributeIn,
  setBooleanAttribute,
  watchRemovals,
};
