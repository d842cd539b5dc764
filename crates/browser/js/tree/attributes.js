'use strict';
// Changing attributes, with all that follows from it: https://dom.spec.whatwg.org/#handle-attribute-changes

const { edits, noteSource, settle } = require('./mutations.js');
const { requireFor } = require('./page.js');
const tree = require('./tree.native');

/** @typedef {(element: number, namespace: string, name: string, lastValue: string) => void} RemovalListener */

/** The attributes that can make an element load something. */
const SOURCES = ['src', 'srcset', 'srcdoc', 'href', 'rel', 'disabled'];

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
  edits.observers?.attributeChanged(element, namespace, name, former);
  tree.setAttribute(element, namespace, prefix, name, value);
  settle();
  if (!namespace) react(element, name, value, index >= 0);
  edits.reactions?.batch(() => edits.reactions?.attributeChanged(element, namespace, name, former, value));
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
  if (name === 'style') {
    noteSource(value ?? '');
  } else if (SOURCES.includes(name)) {
    sourceChanged(element, name, wasPresent);
  } else if (name === 'open') {
    if (wasPresent === (value === null) && tree.kindOf(element) === 'details')
      require('../elements/activation.js').detailsToggled(element);
  } else if (name.startsWith('on')) {
    require('../events/handlers.js').handlerAttributeChanged(element, name, value);
  }
}

/** @param {number} element @param {string} name @param {boolean} wasPresent */
function sourceChanged(element, name, wasPresent) {
  const subject = `${tree.kindOf(element)} ${name}`;
  if (subject === 'script src' && !wasPresent) requireFor(element, 'loading/scripts.js').prepareInserted(element);
  else if (/^img src(set)?$/.test(subject)) requireFor(element, 'loading/images.js').update(element);
  else if (/^link (href|rel|disabled)$/.test(subject)) requireFor(element, 'loading/links.js').update(element);
  else if (subject === 'iframe srcdoc' || (subject === 'iframe src' && !hasAttribute(element, 'srcdoc'))) {
    requireFor(element, 'navigation/iframes.js').followAttributes(element);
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
