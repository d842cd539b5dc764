'use strict';
// Inserts text, line breaks and paragraphs at a caret in an editing host, with the markup that Chromium makes.
// Each function gives the caret's new point.

const { shadowHost } = require('../tree/components.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const edits = require('./edits.js');
const { HEADINGS, after, ancestorsWithin, before, is, isText } = require('./nodes.js');
const { collapsesSpaces, renderedText, whiteSpaceOf } = require('./rendered-text.js');
const { dropCollapsedSpaces, keepSpace, pastCollapsedSpaces, rebalance } = require('./spaces.js');

/**
 * @import { BoundaryPoint } from '../tree/live-ranges.js'
 * @import { Paragraph, RenderedText } from './rendered-text.js'
 */

const settings = { paragraphSeparator: 'div' };

const createBreak = () => edits.createElement('br');
/** @param {number} parent @returns {BoundaryPoint} */
const addPlaceholder = (parent) => before(edits.moveInto(createBreak(), parent));

/** @param {RenderedText} content @param {Paragraph} paragraph */
const isFirstInBlock = (content, { start, block }) =>
  start === 0 || !tree.contains(block, content.paragraphAt(start - 1).block);
/** @param {RenderedText} content @param {Paragraph} paragraph */
const isLastInBlock = (content, { end, block }) =>
  end === content.text.length || !tree.contains(block, content.paragraphAt(end + 1).block);

/** @param {RenderedText} content @param {number} index @returns {BoundaryPoint} What is typed at the edge of a link goes outside it. */
function insertionPoint(content, index, keepsSpaces = false) {
  const { block } = content.paragraphAt(index);
  const link = ancestorsWithin(content.caretPoint(index)[0], block).find((each) => is(each, 'a[href]'));
  const edges = link ? [before(link), after(link)] : [];
  const edge = edges.findLast((point) => content.indexOf(point) === index);
  const isAtEnd = keepsSpaces && !content.leafAt(index);
  const point = isAtEnd ? pastCollapsedSpaces(content, index) : dropCollapsedSpaces(content, index);
  return edge ?? point;
}

/** @param {RenderedText} content @param {number} index Removes the line break that only holds an empty last line open. */
function removePlaceholder(content, index) {
  const paragraph = content.paragraphAt(index);
  const { lineBreak, leaves } = paragraph;
  if (!lineBreak || leaves.length > 0 || !isLastInBlock(content, paragraph)) return;
  if (isText(lineBreak.node)) edits.replaceText(lineBreak.node, lineBreak.offset, 1, '');
  else edits.removeNode(lineBreak.node);
}

/** @param {number} host @param {number} index @param {string} text With no line feed. @returns {BoundaryPoint} */
function insertText(host, index, text) {
  const content = renderedText(host);
  let [node, offset] = insertionPoint(content, index);
  const collapses = collapsesSpaces(node);
  if (text === '\t' && collapses) {
    const [tab, span] = [tree.createText(PAGE, text), edits.createElement('span', { style: 'white-space:pre' })];
    tree.insert(span, tab, 0);
    edits.moveTo(span, [node, offset]);
    removePlaceholder(content, index);
    return [tab, 1];
  }
  if (!isText(node)) [node, offset] = [edits.moveTo(tree.createText(PAGE, ''), [node, offset]), 0];
  removePlaceholder(content, index);
  edits.replaceText(node, offset, 0, text);
  for (const place of [offset + text.length, offset]) rebalance([node, place], collapses);
  return [node, offset + text.length];
}

/** @param {number} host @param {number} index @returns {BoundaryPoint} */
function insertLineBreak(host, index, mayBeText = true) {
  const content = renderedText(host);
  const { end, lineBreak } = content.paragraphAt(index);
  keepSpace(content, index);
  const point = insertionPoint(content, index, true);
  const isLineFeed = mayBeText && whiteSpaceOf(point[0]) !== 'collapse' && !is(content.paragraphAt(index).block, 'pre');
  const create = () => (isLineFeed ? tree.createText(PAGE, '\n') : createBreak());
  const added = edits.moveTo(create(), point);
  // A line break at the end of a block starts no line, so it takes two.
  if (index === end && !lineBreak) edits.moveAfter(create(), added);
  return renderedText(host).caretPoint(renderedText(host).nearestIndex(after(added)));
}

/**
 * Turns an empty item into a paragraph outside its list, or into an item of the list around that.
 * @param {number} host @param {number} index
 * @returns {BoundaryPoint | null} null if the caret is in no such item
 */
function leaveEmptyItem(host, index) {
  const content = renderedText(host);
  const paragraph = content.paragraphAt(index);
  const [item, list] = ancestorsWithin(paragraph.block, host);
  const isEmpty =
    paragraph.leaves.length === 0 && isFirstInBlock(content, paragraph) && isLastInBlock(content, paragraph);
  if (!isEmpty || !list || !is(item, ':is(ul, ol) > li')) return null;
  const outer = tree.parent(list) === host ? 0 : tree.parent(list);
  const block = edits.createElement(is(outer, 'ul, ol, li') ? 'li' : settings.paragraphSeparator);
  if (is(outer, 'li') && !tree.nextElement(item)) edits.moveAfter(block, outer);
  else if (!tree.nextElement(item)) edits.moveAfter(block, list);
  else edits.moveBefore(block, tree.previousElement(item) ? edits.splitUpTo(before(item), tree.parent(list)) : list);
  edits.removeNode(tree.previousElement(item) || tree.nextElement(item) ? item : list);
  return addPlaceholder(block);
}

/** @param {number[]} elements Innermost first. @param {number} block @returns {number} the innermost of their copies in it */
const copyHierarchy = (elements, block) =>
  elements.reduceRight((parent, element) => edits.moveInto(edits.cloneTag(element), parent), block);

/** @param {number} host @param {number} index @returns {BoundaryPoint} */
function insertParagraph(host, index) {
  const outsideList = leaveEmptyItem(host, index);
  if (outsideList) return outsideList;
  const content = renderedText(host);
  const paragraph = content.paragraphAt(index);
  const { block, start, end, lineBreak } = paragraph;
  if (block === host ? shadowHost(tree.parent(host)) : is(block, 'td, th, pre, form'))
    return insertLineBreak(host, index, false);
  const [isFirst, isLast] = [
    index === start && isFirstInBlock(content, paragraph),
    index === end && isLastInBlock(content, paragraph),
  ];
  const isNew = block === host || (isLast && is(block, HEADINGS));
  const create = () => (isNew ? edits.createElement(settings.paragraphSeparator) : edits.cloneTag(block));
  const inlinesAt = (/** @type {BoundaryPoint} */ [node]) =>
    ancestorsWithin(node, block).filter((each) => !isText(each));
  const addNext = () => (block === host ? edits.moveInto(create(), host) : edits.moveAfter(create(), block));

  if (isLast) {
    const inlines = inlinesAt(insertionPoint(content, index, true));
    if (isFirst && !lineBreak) addPlaceholder(block === host ? addNext() : block);
    return addPlaceholder(copyHierarchy(inlines, addNext()));
  }
  if (isFirst) {
    const inlines = inlinesAt(insertionPoint(content, index));
    addPlaceholder(copyHierarchy(inlines, edits.moveBefore(create(), block === host ? tree.firstChild(host) : block)));
    return renderedText(host).caretPoint(index + 1);
  }
  if (index > start) keepSpace(content, index - 1);
  keepSpace(content, index);
  const next = edits.splitUpTo(dropCollapsedSpaces(content, index), block);
  const rest = next ? tree.children(block).slice(tree.indexOf(next)) : [];
  if (index === start) edits.moveInto(createBreak(), block, next);
  const added = addNext();
  if (index === end && !lineBreak) addPlaceholder(added);
  for (const node of rest) edits.moveInto(node, added);
  return renderedText(host).caretPoint(index + 1);
}

module.exports = {
  addPlaceholder,
  insertLineBreak,
  insertParagraph,
  insertText,
  isFirstInBlock,
  isLastInBlock,
  leaveEmptyItem,
  removePlaceholder,
  settings,
};
