'use strict';
// The changes to the tree that editing commands are made of. Each can be undone, unless a script has since moved its nodes.

const { declare } = require('../style/sheets.native');
const { removeAttribute, setAttribute } = require('../tree/attributes.js');
const { lengthOf } = require('../tree/live-ranges.js');
const { insert, remove, replaceData } = require('../tree/mutations.js');
const tree = require('../tree/tree.native');
const { HTML, PAGE } = require('../tree/wrappers.js');
const { perform } = require('./history.js');
const { is, isText } = require('./nodes.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

/** @param {string} name @param {Record<string, string>} [attributes] */
function createElement(name, attributes = {}) {
  const element = tree.createElement(PAGE, HTML, '', name);
  for (const [attribute, value] of Object.entries(attributes)) setAttribute(element, attribute, value);
  return element;
}

/** @param {number} element */
const cloneTag = (element) => tree.clone(element, PAGE, false);

/** @param {number} node @param {number} parent 0 to remove it. @param {number} next */
function place(node, parent, next) {
  if (!parent) remove(node);
  else if (tree.placementProblem(parent, node, 'before', next) === null)
    insert(parent, node, next, 'Document.execCommand');
}

/** @param {number} node @param {number} parent @param {number} [next] @returns {number} the node */
function moveInto(node, parent, next = 0) {
  const [formerParent, formerNext] = [tree.parent(node), tree.nextSibling(node)];
  perform({ redo: () => place(node, parent, next), undo: () => place(node, formerParent, formerNext) });
  return node;
}

/** @param {number} node */
const removeNode = (node) => void moveInto(node, 0);
/** @param {number} node @param {number} next */
const moveBefore = (node, next) => moveInto(node, tree.parent(next), next);
/** @param {number} node @param {number} previous */
const moveAfter = (node, previous) => moveInto(node, tree.parent(previous), tree.nextSibling(previous));

/** @param {number} text @param {number} start @param {number} count @param {string} data */
function replaceText(text, start, count, data) {
  const former = tree.text(text).slice(start, start + count);
  /** @param {string} from @param {string} to */
  const change = (from, to) => () => void (start <= lengthOf(text) && replaceData(text, start, from.length, to));
  perform({ redo: change(former, data), undo: change(data, former) });
}

/** @param {number} element @param {string} name @param {string | null} value */
function changeAttribute(element, name, value) {
  /** @param {string | null} to */
  const change = (to) => () => (to === null ? removeAttribute(element, name) : setAttribute(element, name, to));
  perform({ redo: change(value), undo: change(tree.getAttribute(element, name)) });
}

/** @param {number} element @param {string} property @param {string} value Empty to remove it. */
function changeStyle(element, property, value) {
  const text = declare(tree.getAttribute(element, 'style') ?? '', property, value, false);
  if (text !== undefined) changeAttribute(element, 'style', text || null);
}

/** @param {number} text @param {number} offset As in Chromium, the node keeps what comes after the offset. */
function splitText(text, offset) {
  moveBefore(tree.createText(PAGE, tree.text(text).slice(0, offset)), text);
  replaceText(text, 0, offset, '');
}

/** @param {BoundaryPoint} point Splits a text if need be. @returns {[parent: number, next: number]} */
function gapAt([node, offset]) {
  if (!isText(node)) return [node, tree.childAt(node, offset)];
  if (offset > 0 && offset === lengthOf(node)) return [tree.parent(node), tree.nextSibling(node)];
  if (offset > 0) splitText(node, offset);
  return [tree.parent(node), node];
}

/** @param {number} node @param {BoundaryPoint} point */
const moveTo = (node, point) => moveInto(node, ...gapAt(point));

/**
 * Splits the elements around a point, so that it lies between two children of `ancestor`.
 * @param {BoundaryPoint} point @param {number} ancestor
 * @returns {number} the child after it, or 0
 */
function splitUpTo(point, ancestor) {
  let [parent, next] = gapAt(point);
  for (; parent !== ancestor && tree.parent(parent); parent = tree.parent(parent)) {
    const earlier = next ? tree.children(parent).slice(0, tree.indexOf(next)) : [];
    const clone = earlier.length > 0 && moveBefore(cloneTag(parent), parent);
    if (clone) for (const child of earlier) moveInto(child, clone);
    next = next ? parent : tree.nextSibling(parent);
  }
  return next;
}

/** @param {number[]} nodes @param {number} wrapper It takes the place of the first. */
function wrapIn(nodes, wrapper) {
  moveBefore(wrapper, nodes[0]);
  for (const node of nodes) moveInto(node, wrapper);
  return wrapper;
}

/** @param {number} element Puts its children in its place. */
function unwrap(element) {
  for (const child of tree.children(element)) moveBefore(child, element);
  removeNode(element);
}

/** @param {number} element @param {number} replacement It gets the children. */
function replaceTag(element, replacement) {
  wrapIn([element], replacement);
  unwrap(element);
  return replacement;
}

/** @param {number} first @param {number} second Joins them if they have the same tag. @returns {number} what holds the second's children */
function joinIfAlike(first, second) {
  if (!is(first, '*') || !is(second, '*') || !tree.isEqual(cloneTag(first), cloneTag(second))) return second;
  for (const child of tree.children(second)) moveInto(child, first);
  removeNode(second);
  return first;
}

/** @param {number} element Joins it with each neighbour that has the same tag. */
function joinNeighbours(element) {
  const joined = joinIfAlike(tree.previousSibling(element), element);
  joinIfAlike(joined, tree.nextSibling(joined));
}

/** @param {number} node Removes it and its ancestors, as far as they show nothing. @param {(node: number) => boolean} isKept */
function prune(node, isKept) {
  const isBlank = (/** @type {number} */ each) =>
    !/[^ \t\r\n]/.test(tree.text(each)) &&
    (isText(each) || !tree.query(each, 'br, img, hr, input, table, [contenteditable]'));
  const outermost = tree.inclusiveAncestors(node).findIndex((each) => isKept(each) || !isBlank(each)) - 1;
  if (outermost >= 0) removeNode(tree.inclusiveAncestors(node)[outermost]);
}

module.exports = {
  changeAttribute,
  changeStyle,
  cloneTag,
  createElement,
  gapAt,
  joinNeighbours,
  moveAfter,
  moveBefore,
  moveInto,
  moveTo,
  prune,
  removeNode,
  replaceTag,
  replaceText,
  splitUpTo,
  unwrap,
  wrapIn,
};
