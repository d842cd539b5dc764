'use strict';
// Changing attributes, with all that follows from it: https://dom.spec.whatwg.org/#handle-attribute-changes

const { edits, prepareIfScript, settle } = require('./mutations.js');
const tree = require('./tree.native');

/** @typedef {(element: number, namespace: string, name: string, lastValue: string) => void} RemovalListener */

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
  edits.observers?.attributeChanged(element, namespace, name, index < 0 ? null : tree.attributeAt(element, index)[3]);
  tree.setAttribute(element, namespace, prefix, name, value);
  settle();
  if (!namespace) react(element, name, value, index >= 0);
}

/**
 * @param {number} element
 * @param {number} index Nothing happens for -1.
 */
function removeAttributeAt(element, index) {
  if (index < 0) return;
  const [namespace, , name, value] = tree.attributeAt(element, index);
  edits.observers?.attributeChanged(element, namespace, name, value);
  tree.removeAttributeAt(element, index);
  onRemoval?.(element, namespace, name, value);
  settle();
  if (!namespace) react(element, name, null, true);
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
function react(element, name, value, wasPresent) {
  if (name === 'src') {
    if (!wasPresent) prepareIfScript(element);
  } else if (name === 'open') {
    if (wasPresent === (value === null) && tree.kindOf(element) === 'details')
      require('./activation.js').announceToggle(element);
  } else if (name.startsWith('on')) {
    require('./handlers.js').handlerAttributeChanged(element, name, value);
  }
}

/** @param {RemovalListener} listener Lets `Attr` objects keep their value once they are removed. */
function watchRemovals(listener) {
  onRemoval = listener;
}

module.exports = {
  hasAttribute,
  removeAttribute,
  removeAttributeAt,
  setAttribute,
  setAttributeIn,
  setBooleanAttribute,
  watchRemovals,
};
