'use strict';
// Typed spaces must show, so where CSS would collapse them, Chromium makes some of them no-break spaces.

const tree = require('../tree/tree.native');
const { replaceText } = require('./edits.js');
const { isText } = require('./nodes.js');
const { collapsesSpaces } = require('./rendered-text.js');

/**
 * @import { BoundaryPoint } from '../tree/live-ranges.js'
 * @import { RenderedText } from './rendered-text.js'
 */

const NBSP = '\xa0';

/** @param {string | undefined} character */
const isSpace = (character) => character !== undefined && ' \xa0\t\n'.includes(character);

/** @param {BoundaryPoint} point Rewrites the spaces around it, with as few no-break spaces as keep them all. */
function rebalance([node, offset], collapses = isText(node) && collapsesSpaces(node)) {
  if (!collapses) return;
  const [data, next] = [tree.text(node), tree.nextSibling(node)];
  let [start, end, balanced] = [offset, offset, ''];
  while (isSpace(data[start - 1])) start--;
  while (isSpace(data[end])) end++;
  const endsText = end === data.length && !(isText(next) && !isSpace(tree.text(next)[0] ?? ' '));
  for (let index = start; index < end; index++) {
    const isForced = index === 0 || (index === end - 1 && endsText) || balanced.endsWith(' ');
    balanced += isForced || (index === start && end - start > 1) ? NBSP : ' ';
  }
  if (balanced !== data.slice(start, end)) replaceText(node, start, end - start, balanced);
}

/** @param {RenderedText} content @param {number} index Keeps a space there from collapsing. No point moves. */
function keepSpace(content, index) {
  const [node, offset] = content.text[index] === ' ' ? content.downstream(index) : [0, 0];
  if (node && collapsesSpaces(node)) replaceText(node, offset, 1, NBSP);
}

/** @param {RenderedText} content @param {number} index @returns {BoundaryPoint} past the spaces that end a paragraph unseen */
function pastCollapsedSpaces(content, index) {
  const [node, offset] = content.downstream(index);
  return isText(node) && !content.leafAt(index) ? [node, tree.text(node).length] : [node, offset];
}

/**
 * Removes the spaces beside a caret that are collapsed away, since an edit there might bring them to light.
 * @param {RenderedText} content @param {number} index
 * @returns {BoundaryPoint} the caret's point
 */
function dropCollapsedSpaces(content, index) {
  const [point, [next, nextOffset]] = [content.caretPoint(index), content.downstream(index)];
  const [node, offset] = point;
  if (!isText(node) || !collapsesSpaces(node)) return point;
  const end = next === node && content.leafAt(index)?.node === node ? nextOffset : tree.text(node).length;
  const isFirst = index === content.paragraphAt(index).start;
  const start = isFirst ? tree.text(node).slice(0, offset).search(/[ \t]*$/) : offset;
  if (next !== node && isText(next) && nextOffset > 0) replaceText(next, 0, nextOffset, '');
  if (end > start) replaceText(node, start, end - start, '');
  return [node, start];
}

module.exports = { dropCollapsedSpaces, keepSpace, pastCollapsedSpaces, rebalance };
