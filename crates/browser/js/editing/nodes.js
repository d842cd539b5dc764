'use strict';
// What editing asks of nodes. Where the answer depends on style, that must be clean.

const { computedValue } = require('../style/cascade.native');
const { editingHost } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE } = require('../tree/wrappers.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

const HEADINGS = 'h1, h2, h3, h4, h5, h6';

/** @param {number} node Or 0. */
const isText = (node) => node !== 0 && tree.kindOf(node) === '#text';
/** @param {number} node Or 0. @param {string} selector */
const is = (node, selector) => node !== 0 && tree.nodeType(node) === ELEMENT_NODE && tree.matches(node, selector);
/** @param {number} node */
const isBlock = (node) =>
  tree.nodeType(node) === ELEMENT_NODE && !/^(inline|contents|none|ruby|$)/.test(computedValue(node, 'display'));

/** @param {number} node @returns {BoundaryPoint} */
const before = (node) => [tree.parent(node), tree.indexOf(node)];
/** @param {number} node @returns {BoundaryPoint} */
const after = (node) => [tree.parent(node), tree.indexOf(node) + 1];

/** @param {number} node */
const elementOf = (node) => (tree.nodeType(node) === ELEMENT_NODE ? node : tree.parent(node));

/** @param {number} node @param {number} root The node and its ancestors, up to but without `root`. */
function ancestorsWithin(node, root) {
  const all = tree.inclusiveAncestors(node);
  return all.slice(0, Math.max(all.indexOf(root), 0));
}

/** @param {number} node @param {number} root It counts as a block. */
const blockOf = (node, root) => ancestorsWithin(node, root).find(isBlock) ?? root;

/** @param {number} node The editing host around it, or else the outermost element of its tree. */
const rootOfCaret = (node) =>
  editingHost(node) ||
  (tree.inclusiveAncestors(node).findLast((each) => is(each, ':not(html)')) ?? elementOf(node)) ||
  node;

/** @param {number} host */
const isPlainText = (host) => computedValue(host, '-webkit-user-modify') === 'read-write-plaintext-only';

module.exports = {
  HEADINGS,
  after,
  ancestorsWithin,
  before,
  blockOf,
  elementOf,
  is,
  isBlock,
  isPlainText,
  isText,
  rootOfCaret,
};
