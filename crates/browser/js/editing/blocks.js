'use strict';
// The commands that act on whole paragraphs: their tag, lists, indentation and alignment. None of them adds or removes
// a place for the caret, so an index means the same place afterwards.

const tree = require('../tree/tree.native');
const { isolate } = require('./deleting.js');
const edits = require('./edits.js');
const { after, ancestorsWithin, before, is, isBlock } = require('./nodes.js');
const { renderedText } = require('./rendered-text.js');
const { addPlaceholder, isFirstInBlock, isLastInBlock } = require('./typing.js');

/** @import { Paragraph } from './rendered-text.js' */

const FORMAT_BLOCKS =
  'address article aside blockquote dd div dl dt footer h1 h2 h3 h4 h5 h6 header hgroup main nav p pre section'.split(
    ' ',
  );
const INDENTATION = 'margin: 0 0 0 40px; border: none; padding: 0px;';

/** @param {number} host @param {number} from @param {number} to @returns {number[]} where each selected paragraph starts */
function paragraphsIn(host, from, to) {
  const isSelected = (/** @type {Paragraph} */ { start, end }) => end >= from && (start < to || start <= from);
  return renderedText(host)
    .paragraphs.filter(isSelected)
    .map(({ start }) => start);
}

/** @param {number} host @param {number} index @param {string} selector @returns {number} the nearest such element around a paragraph, or 0 */
const enclosing = (host, index, selector) =>
  ancestorsWithin(renderedText(host).paragraphAt(index).block, host).find((each) => is(each, selector)) ?? 0;

/** @param {number} host @param {number} index @returns {number} the block that holds only this paragraph, or 0 */
function ownBlock(host, index) {
  const content = renderedText(host);
  const paragraph = content.paragraphAt(index);
  return paragraph.block !== host && isFirstInBlock(content, paragraph) && isLastInBlock(content, paragraph)
    ? paragraph.block
    : 0;
}

/** @param {number} host @param {number} index @param {number} block A new one, which takes the paragraph's place and content. */
function wrapParagraph(host, index, block) {
  const content = renderedText(host);
  const paragraph = content.paragraphAt(index);
  const [nodes, lineBreak] = [isolate(content, paragraph), paragraph.lineBreak?.node ?? 0];
  if (nodes.length === 0) addPlaceholder(edits.moveInto(block, paragraph.block));
  else edits.wrapIn(nodes, block);
  if (paragraph.leaves.length > 0 && is(lineBreak, 'br')) edits.removeNode(lineBreak);
  return block;
}

/** @param {number} block Puts its content in its place, with the line breaks that keep it a paragraph. */
function dissolve(block) {
  const isInline = (/** @type {number} */ node) =>
    node !== 0 && !isBlock(node) && (is(node, '*') || !!tree.text(node).trim());
  const endsLine = (/** @type {number} */ node) => !isInline(node) || is(node, 'br');
  if (!endsLine(tree.previousSibling(block)) && isInline(tree.firstChild(block)))
    edits.moveBefore(edits.createElement('br'), block);
  if (!endsLine(tree.lastChild(block)) && tree.nextSibling(block)) addPlaceholder(block);
  edits.unwrap(block);
}

/** @param {number} child Splits its parent around it. @returns {number} the part that holds it */
function splitAround(child) {
  const outer = tree.parent(tree.parent(child));
  const hasSibling = (/** @type {(node: number) => number} */ step) => step(child) !== 0;
  if (hasSibling(tree.previousElement)) edits.splitUpTo(before(child), outer);
  if (hasSibling(tree.nextElement)) edits.splitUpTo(after(child), outer);
  return tree.parent(child);
}

/** @param {number} host @param {number} from @param {number} to @param {string} tag */
function formatBlock(host, from, to, tag) {
  let previous = 0;
  for (const index of paragraphsIn(host, from, to)) {
    const [own, block] = [ownBlock(host, index), edits.createElement(tag)];
    if (is(own, 'li')) edits.wrapIn([splitAround(own)], block);
    else if (is(own, `${FORMAT_BLOCKS}`)) edits.replaceTag(own, block);
    else wrapParagraph(host, index, block);
    if (previous && previous === tree.previousSibling(block)) {
      if (!is(tree.lastChild(previous), 'br, ul, ol')) addPlaceholder(previous);
      edits.unwrap(edits.moveInto(block, previous));
    } else previous = block;
  }
}

/** @param {number} host @param {number} item Moves it out of its list, by one level. */
function liftItem(host, item) {
  const list = splitAround(item);
  const outer = tree.parent(list) === host ? 0 : tree.parent(list);
  if (is(outer, 'li') && tree.nextElement(list)) edits.splitUpTo(after(list), tree.parent(outer));
  if (is(outer, 'li')) edits.moveAfter(list, tree.parent(list));
  edits.unwrap(list);
  renderedText(host);
  if (!is(outer, 'ul, ol, li')) dissolve(item);
}

/** @param {number} host @param {number} from @param {number} to @param {string} tag */
function toggleList(host, from, to, tag) {
  const [indices, itemAt] = [
    paragraphsIn(host, from, to),
    (/** @type {number} */ index) => enclosing(host, index, ':is(ul, ol) > li'),
  ];
  const removes = indices.every((index) => is(itemAt(index), `${tag} > *`));
  let list = 0;
  for (const index of indices) {
    const [item, own] = [itemAt(index), ownBlock(host, index)];
    if (removes && item) liftItem(host, item);
    if (removes || is(item, `${tag} > *`)) continue;
    const previous = list;
    list = edits.createElement(tag);
    if (item) edits.replaceTag(splitAround(item), list);
    else edits.wrapIn([wrapParagraph(host, index, edits.createElement('li'))], list);
    const joins = own && (previous || is(tree.previousElement(own), tag) || is(tree.nextElement(own), tag));
    if (!item && joins && is(own, 'div, p')) {
      edits.unwrap(own);
      if (previous && tree.isConnected(previous)) edits.moveAfter(list, previous);
    }
    edits.joinNeighbours(list);
    list = tree.parent(itemAt(index) || list);
  }
}

/** @param {number} host @param {number} from @param {number} to */
function indent(host, from, to) {
  let previous = 0;
  for (const index of paragraphsIn(host, from, to)) {
    const [item, own] = [enclosing(host, index, ':is(ul, ol) > li'), ownBlock(host, index)];
    if (item && item === previous) continue;
    const block = item
      ? edits.createElement(tree.kindOf(tree.parent(item)))
      : edits.createElement('blockquote', { style: INDENTATION });
    if (item || (own && !is(own, 'td, th'))) edits.wrapIn([item || own], block);
    else wrapParagraph(host, index, block);
    if (item || previous) edits.joinNeighbours(block);
    previous = item || block;
  }
}

/** @param {number} host @param {number} from @param {number} to */
function outdent(host, from, to) {
  const blocks = paragraphsIn(host, from, to).map((index) => enclosing(host, index, ':is(ul, ol) > li, blockquote'));
  for (const block of new Set(blocks)) {
    if (is(block, 'li')) liftItem(host, block);
    else if (block) dissolve(block);
  }
}

/** @param {number} host @param {number} from @param {number} to @param {string} alignment */
function justify(host, from, to, alignment) {
  for (const index of paragraphsIn(host, from, to))
    edits.changeStyle(
      ownBlock(host, index) || wrapParagraph(host, index, edits.createElement('div')),
      'text-align',
      alignment,
    );
}

module.exports = { FORMAT_BLOCKS, enclosing, formatBlock, indent, justify, outdent, toggleList };
