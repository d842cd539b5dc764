'use strict';
// Inserts markup at a caret in an editing host, for pasting and for `insertHTML`.

const { lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const { deleteSpan, joinTexts } = require('./deleting.js');
const edits = require('./edits.js');
const { HEADINGS, after, is, isBlock } = require('./nodes.js');
const { renderedText } = require('./rendered-text.js');
const { dropCollapsedSpaces, keepSpace, rebalance } = require('./spaces.js');
const { removePlaceholder } = require('./typing.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

/** The content of such a block joins the paragraph that it is inserted into. */
const JOINING = `p, div, ${HEADINGS}`;

/**
 * Moves inserted blocks out of the paragraph that they have landed in, which is split around them.
 * @param {number} host @param {number[]} nodes @param {number} block
 */
function liftOut(host, nodes, block) {
  if (block === host || !is(block, JOINING)) return;
  const outer = tree.parent(block);
  edits.splitUpTo([block, tree.indexOf(nodes[0])], outer);
  edits.splitUpTo(after(nodes[nodes.length - 1]), outer);
  edits.unwrap(tree.parent(nodes[0]));
}

/** @param {number} host @param {number} index @param {number} fragment @returns {BoundaryPoint} the caret's new point */
function insertFragment(host, index, fragment) {
  for (const unwanted of tree.queryAll(fragment, 'script, meta, title, base, link')) tree.remove(unwanted);
  const [content, nodes] = [renderedText(host), tree.children(fragment)];
  if (nodes.length === 0) return content.caretPoint(index);
  const { block, start, end } = content.paragraphAt(index);
  const [first, last] = [nodes[0], nodes[nodes.length - 1]];
  if (index > start) keepSpace(content, index - 1);
  keepSpace(content, index);
  const next = edits.splitUpTo(dropCollapsedSpaces(content, index), block);
  for (const node of nodes) edits.moveInto(node, block, next);
  removePlaceholder(content, index);
  renderedText(host);
  if (nodes.some(isBlock)) liftOut(host, nodes, block);
  if (is(last, 'hr')) return after(last);

  // The text after the caret stays as it is, so the caret is found from the end.
  const fromEnd = content.text.length - index;
  const caret = () => renderedText(host).text.length - fromEnd;
  const joinAt = (/** @type {number} */ place) =>
    renderedText(host).text[place] === '\n' && deleteSpan(host, place, place + 1);
  if (index < end && is(last, JOINING)) joinAt(caret() - 1);
  if (index > start && is(first, JOINING)) joinAt(index);
  for (const node of new Set([last, first])) {
    if (node === last && tree.parent(node)) joinTexts(node, tree.nextSibling(node));
    if (node === first && tree.parent(node)) joinTexts(tree.previousSibling(node), node);
  }
  if (index < end && isBlock(last) && tree.isConnected(last) && !is(last, JOINING))
    return renderedText(host).caretPoint(renderedText(host).nearestIndex([last, lengthOf(last)]));
  for (const place of [index, caret()]) rebalance(renderedText(host).caretPoint(place));
  return renderedText(host).caretPoint(Math.max(caret(), 0));
}

module.exports = { insertFragment };
