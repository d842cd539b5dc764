'use strict';
// Deletes part of an editing host, and joins the paragraphs at its two ends.

const { computedValue } = require('../style/cascade.native');
const { compare, lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const edits = require('./edits.js');
const { HEADINGS, after, ancestorsWithin, before, is, isBlock, isText } = require('./nodes.js');
const { renderedText } = require('./rendered-text.js');
const { keepSpace, pastCollapsedSpaces, rebalance } = require('./spaces.js');

/**
 * @import { BoundaryPoint } from '../tree/live-ranges.js'
 * @import { Paragraph, RenderedText } from './rendered-text.js'
 */

const TABLE_PARTS = 'td, th, tr, tbody, thead, tfoot, caption';
/** Text keeps these when it moves into another block. */
const KEPT_PROPERTIES = ['color', 'font-family', 'font-size', 'font-style', 'font-weight'];

/** @param {number} node Lying wholly in the range. A table that reaches out of the range keeps its cells. */
function removeWhole(node) {
  if (!is(node, TABLE_PARTS)) return edits.removeNode(node);
  tree.children(node).forEach(removeWhole);
  if (is(node, 'td, th')) edits.moveInto(edits.createElement('br'), node);
}

/** @param {number} node @param {BoundaryPoint} start @param {BoundaryPoint} end @returns {(() => void)[]} what removes its part of the range */
function removalsIn(node, start, end) {
  if (isText(node)) {
    const [from, to] = [node === start[0] ? start[1] : 0, node === end[0] ? end[1] : lengthOf(node)];
    return to > from ? [() => edits.replaceText(node, from, to - from, '')] : [];
  }
  return tree.children(node).flatMap((child) => {
    if (tree.contains(child, start[0]) || tree.contains(child, end[0])) return removalsIn(child, start, end);
    return compare(start, before(child)) <= 0 && compare(after(child), end) <= 0 ? [() => removeWhole(child)] : [];
  });
}

/**
 * The end of a deletion, outside each element that it empties.
 * @param {RenderedText} content @param {BoundaryPoint} start @param {number} to
 * @returns {BoundaryPoint}
 */
function outermostEnd(content, start, to) {
  const { block, start: first, end: last, lineBreak } = content.paragraphAt(to);
  const takesBlock = to === last && to > first && !lineBreak;
  let point = pastCollapsedSpaces(content, to);
  const mayLeave = (/** @type {number} */ node) =>
    !tree.contains(node, start[0]) && !is(node, TABLE_PARTS) && (takesBlock || node !== block);
  while (to === last && point[1] === lengthOf(point[0]) && mayLeave(point[0])) point = after(point[0]);
  return point;
}

/**
 * Splits inline elements, so that a paragraph is made of whole children of its block.
 * @param {RenderedText} content @param {Paragraph} paragraph
 * @returns {number[]} those children, with its line break
 */
function isolate(content, { block, start, leaves, lineBreak }) {
  const last = lineBreak ?? leaves.at(-1);
  if (!last) return [];
  const [node, offset] = content.downstream(start);
  const first = isText(node) ? node : tree.childAt(node, offset);
  const isCut = isText(last.node) && lineBreak;
  // Splitting at the start comes first, and leaves the rest of a text in the same node.
  const lastOffset = last.offset + 1 - (last.node === node ? offset : 0);
  const head = edits.splitUpTo(isText(node) ? [node, offset] : before(first), block);
  const headIndex = tree.indexOf(head);
  const next = edits.splitUpTo(isCut ? [last.node, lastOffset] : after(last.node), block);
  return tree.children(block).slice(headIndex, next ? tree.indexOf(next) : undefined);
}

/**
 * What text must be given to keep its looks when it moves from one block to another.
 * @param {number} source @param {number} destination @param {number} host
 * @returns {string[][]} each property with its value
 */
function styleToKeep(source, destination, host) {
  const plain = source !== host && is(source, `${HEADINGS}, pre`) ? tree.parent(source) : source;
  const differing = KEPT_PROPERTIES.filter((name) => computedValue(plain, name) !== computedValue(destination, name));
  return differing.map((name) => [name, computedValue(plain, name).replace(/^400$/, 'normal')]);
}

/** @param {number} node @param {string[][]} style Without what the node sets for itself, which needs clean style. @returns {() => void} */
function styling(node, style) {
  const inherited = style.filter(
    ([name]) => isText(node) || computedValue(node, name) === computedValue(tree.parent(node), name),
  );
  return () => {
    const element = isText(node) ? edits.wrapIn([node], edits.createElement('span')) : node;
    for (const [name, value] of inherited) edits.changeStyle(element, name, value);
  };
}

/** @param {number} previous @param {number} next Joins them if both are texts. */
function joinTexts(previous, next) {
  if (!isText(previous) || !isText(next)) return;
  edits.replaceText(previous, lengthOf(previous), 0, tree.text(next));
  edits.removeNode(next);
}

/** @param {number} host @param {number} index The end of a paragraph, to which the next one is moved. */
function pullUpNextParagraph(host, index) {
  const content = renderedText(host);
  const [first, second] = [index, index + 1].map((each) => content.paragraphAt(each));
  if (first === second || second.leaves.some(({ node }) => isBlock(node))) return;
  const [point, style] = [content.upstream(index), styleToKeep(second.block, first.block, host)];
  const placeholder = first.lineBreak && !isText(first.lineBreak.node) ? first.lineBreak.node : 0;
  let nodes = isolate(content, second);
  if (second.lineBreak && !isText(second.lineBreak.node)) edits.removeNode(second.lineBreak.node);
  nodes = nodes.filter(tree.parent);
  if (second.leaves.length === 0) nodes.splice(0).forEach(edits.removeNode);
  const stylings = style.length > 0 ? nodes.map((node) => styling(node, style)) : [];
  const next = nodes.length > 0 ? edits.splitUpTo(point, first.block) : 0;
  for (const node of nodes) edits.moveInto(node, first.block, next === node ? tree.nextSibling(node) : next);
  if (nodes.length > 0) {
    if (placeholder) edits.removeNode(placeholder);
    for (const apply of stylings) apply();
    if (style.length === 0) joinTexts(tree.previousSibling(nodes[0]), nodes[0]);
  }
  edits.prune(second.block, (node) => tree.contains(node, first.block));
}

/** @param {number} node @param {number} host */
const cellOf = (node, host) => ancestorsWithin(node, host).find((each) => is(each, 'td, th'));

/**
 * Afterwards `from` is still the index of the place where the content was.
 * @param {number} host @param {number} from @param {number} to
 */
function deleteSpan(host, from, to) {
  const content = renderedText(host);
  const [first, last] = [content.paragraphAt(from), content.paragraphAt(to)];
  const start = content.mostUpstream(from);
  const end = outermostEnd(content, start, to);
  const [isAtStart, isAtEnd] = [from === first.start, to === last.end];
  const keepsLast = !isAtEnd || last.lineBreak !== null || last.start === last.end;
  const isApart = first.block !== last.block && keepsLast;
  const joins = isApart && cellOf(first.block, host) === cellOf(last.block, host);
  const isExposed = isAtStart || isApart || content.text[from - 1] === ' ' || content.downstream(to)[0] !== start[0];
  if ((isAtEnd || isApart) && !isAtStart) keepSpace(content, from - 1);
  if (isExposed) keepSpace(content, to);

  const ancestor = tree.inclusiveAncestors(start[0]).find((node) => tree.contains(node, end[0])) ?? host;
  const [removals, [text]] = [removalsIn(ancestor, start, end), content.downstream(from)];
  // Observers see Chromium empty a text before it removes it.
  const isOnlyText = isText(text) && text === content.upstream(to)[0] && tree.parent(text) === ancestor;
  if (isOnlyText && text !== start[0] && text !== end[0]) edits.replaceText(text, 0, lengthOf(text), '');
  for (const removal of removals) removal();
  if (isAtStart && (isApart || !keepsLast)) edits.moveTo(edits.createElement('br'), start);
  for (const [node] of [start, end]) if (isText(node) && lengthOf(node) === 0) edits.removeNode(node);
  if (joins) pullUpNextParagraph(host, from);
  const isLoneDiv =
    first.block !== host &&
    is(first.block, 'div') &&
    tree.attributeNames(first.block).length === 0 &&
    tree.childCount(tree.parent(first.block)) === 1;
  if (isAtStart && !keepsLast && isLoneDiv && tree.childCount(first.block) === 1) edits.unwrap(first.block);
  const rest = renderedText(host);
  const [node, offset] = rest.caretPoint(from);
  // A space that an element follows shows as it is.
  if (offset < lengthOf(node) || from === rest.paragraphAt(from).end) rebalance([node, offset]);
}

module.exports = { cellOf, deleteSpan, isolate, joinTexts };
