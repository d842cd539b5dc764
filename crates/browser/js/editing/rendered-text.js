'use strict';
// The content of an element as one string, in which each index is one place for a caret. Many boundary points can
// mean the same place, since tags and collapsed spaces take no room. A line feed parts two paragraphs.

const { computedValue, isRendered } = require('../style/cascade.native');
const { boundingRect, moves } = require('../style/layout.native');
const { caretOnLine, shownOffsets, textRects } = require('../style/text.native');
const { updateLayout } = require('../style/update.js');
const { compare } = require('../tree/live-ranges.js');
const { editingHost } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { ELEMENT_NODE, PAGE } = require('../tree/wrappers.js');
const { after, before, blockOf, isBlock, isText } = require('./nodes.js');

/**
 * @import { BoundaryPoint } from '../tree/live-ranges.js'
 * @import { Line } from './movement.js'
 * @typedef {object} Leaf Part of a text on one line, or an element that the caret does not enter.
 * @property {number} node
 * @property {number} offset Where it starts in its node.
 * @property {number} start
 * @property {number} end
 * @property {number} line As layout numbers it, or -1.
 * @typedef {object} Paragraph
 * @property {number} block
 * @property {number} start
 * @property {number} end
 * @property {Leaf[]} leaves
 * @property {Leaf | null} lineBreak The `br` or the line feed that ends it.
 */

/** Stands for an element in the text. */
const OBJECT = '\ufffc';
const NEVER_ENTERED = 'img, hr, input, textarea, select, iframe, svg, video, audio, canvas, embed, meter, progress';

/** @param {number} text */
const collapsesSpaces = (text) => /^(collapse|preserve-breaks)$/.test(whiteSpaceOf(text));
/** @param {number} node */
const whiteSpaceOf = (node) => computedValue(isText(node) ? tree.parent(node) : node, 'white-space-collapse');

class RenderedText {
  text = '';
  /** @type {Paragraph[]} */
  paragraphs = [];
  /** @type {Map<number, [index: number, paragraph: Paragraph][]>} How far the text had come before and after each node. */
  #places = new Map();
  /** @type {Map<number, Leaf[]>} */
  #leavesOfText = new Map();
  #open;
  #host;

  /** @param {number} root Layout must be clean. */
  constructor(root) {
    this.root = root;
    this.#host = editingHost(root);
    this.#open = this.#newParagraph(root);
    this.#addBlock(root, root);
    this.text = this.text.slice(0, -1);
  }

  /** @param {number} block @returns {Paragraph} */
  #newParagraph(block) {
    return { block, start: this.text.length, end: -1, leaves: [], lineBreak: null };
  }

  /** @param {number} nextBlock */
  #endParagraph(nextBlock, keepsEmpty = false) {
    if (keepsEmpty || this.#open.leaves.length > 0) {
      this.#open.end = this.text.length;
      this.paragraphs.push(this.#open);
      this.text += '\n';
    }
    this.#open = this.#newParagraph(nextBlock);
  }

  /** @param {number} node @param {number} offset @param {string} shown @param {number} line */
  #addLeaf(node, offset, shown, line) {
    const leaf = { node, offset, start: this.text.length, end: this.text.length + shown.length, line };
    if (shown === '\n') {
      this.#open.lineBreak = leaf;
      this.#endParagraph(this.#open.block, true);
    } else {
      this.#open.leaves.push(leaf);
      this.text += shown;
    }
    return leaf;
  }

  /** @param {number} node */
  #addText(node) {
    const [data, keepsBreaks] = [tree.text(node), whiteSpaceOf(node) !== 'collapse'];
    const leaves = shownOffsets(node).map(([start, end, line]) => {
      const part = data.slice(start, end);
      return this.#addLeaf(node, start, keepsBreaks ? part : part.replace(/[\t\n\r\f]/g, ' '), line);
    });
    this.#leavesOfText.set(node, leaves);
  }

  /** @param {number} block @param {number} outer */
  #addBlock(block, outer) {
    const count = this.paragraphs.length;
    this.#addChildren(block);
    const isBare = count === this.paragraphs.length && this.#open.leaves.length === 0;
    this.#endParagraph(outer, isBare && (block === this.#host || Number(boundingRect(block)?.[3]) > 0));
  }

  /** @param {number} element */
  #addElement(element) {
    const isWhole = tree.matches(element, NEVER_ENTERED) || (this.#host !== 0 && !editingHost(element));
    const outer = this.#open.block;
    if (tree.kindOf(element) === 'br') {
      for (const [, , line] of shownOffsets(element)) this.#addLeaf(element, 0, '\n', line);
    } else if (!isBlock(element) || (isWhole && /absolute|fixed/.test(computedValue(element, 'position')))) {
      const [, , line = -1] = tree.subtree(element).values().flatMap(shownOffsets).next().value ?? [];
      if (isWhole) this.#addLeaf(element, 0, OBJECT, line);
      else this.#addChildren(element);
    } else {
      this.#endParagraph(isWhole ? outer : element);
      if (isWhole) this.#addLeaf(element, 0, OBJECT, -1);
      if (isWhole) this.#endParagraph(outer);
      else this.#addBlock(element, outer);
    }
  }

  /** @param {number} parent */
  #addChildren(parent) {
    const place = () => /** @type {[number, Paragraph]} */ ([this.text.length, this.#open]);
    const places = [place()];
    for (const child of tree.children(parent)) {
      if (isText(child)) this.#addText(child);
      else if (tree.nodeType(child) === ELEMENT_NODE && isRendered(child)) this.#addElement(child);
      places.push(place());
    }
    this.#places.set(parent, places);
  }

  /** @param {number} index */
  paragraphAt(index) {
    return /** @type {Paragraph} */ (this.paragraphs.find(({ end }) => index <= end) ?? this.paragraphs.at(-1));
  }

  /** @param {BoundaryPoint} point @returns {number} -1 if the block around it has no place for a caret */
  indexOf([node, offset]) {
    if (!tree.contains(this.root, node)) return -1;
    const leaves = this.#leavesOfText.get(node);
    const leaf = leaves?.find((each) => offset < each.offset + each.end - each.start);
    if (leaf) return leaf.start + Math.max(offset - leaf.offset, 0);
    const place = this.#places.get(node)?.[offset];
    if (!place) return this.indexOf(leaves || offset > 0 ? after(node) : before(node));
    const [index, paragraph] = place;
    if (paragraph.end >= 0) return index;
    // Between two paragraphs, it means the next one of the same block, or else the one before.
    const block = blockOf(node, this.root);
    const isWithin = (/** @type {number} */ each) =>
      each >= 0 &&
      each <= this.text.length &&
      this.paragraphs.length > 0 &&
      tree.contains(block, this.paragraphAt(each).block);
    return [index, index - 1].find(isWithin) ?? -1;
  }

  /** @param {BoundaryPoint} point As `indexOf`, but it looks further out rather than fail. @returns {number} */
  nearestIndex(point) {
    const index = this.indexOf(point);
    if (index >= 0 || point[0] === this.root) return Math.max(index, 0);
    if (tree.contains(this.root, point[0])) return this.nearestIndex(before(point[0]));
    return compare(point, [this.root, 0]) < 0 ? 0 : this.text.length;
  }

  /** @param {number} index The leaf that starts at it or lies around it. */
  leafAt(index) {
    const { leaves, lineBreak } = this.paragraphAt(index);
    return leaves.find(({ end }) => index < end) ?? lineBreak;
  }

  /** @param {number} index @returns {BoundaryPoint} the last point for it that is next to content */
  downstream(index) {
    const [leaf, paragraph] = [this.leafAt(index), this.paragraphAt(index)];
    if (!leaf) return paragraph.leaves.length > 0 ? this.upstream(paragraph.end) : [paragraph.block, 0];
    return isText(leaf.node) ? [leaf.node, leaf.offset + index - leaf.start] : before(leaf.node);
  }

  /** @param {number} index @returns {BoundaryPoint} the first such point */
  upstream(index) {
    const leaf = index > this.paragraphAt(index).start && this.leafAt(index - 1);
    if (!leaf) return this.downstream(index);
    return isText(leaf.node) ? [leaf.node, leaf.offset + index - leaf.start] : after(leaf.node);
  }

  /** @param {number} index @returns {BoundaryPoint} the point that Chromium gives a caret */
  caretPoint(index) {
    const [point, leaf] = [this.upstream(index), index > 0 && this.leafAt(index - 1)];
    return leaf && this.#host && !editingHost(leaf.node) ? this.downstream(index) : point;
  }

  /** @param {number} index @returns {BoundaryPoint} As `upstream`, but outside the inline elements that start a paragraph. */
  mostUpstream(index) {
    const { start, block } = this.paragraphAt(index);
    if (index > start) return this.upstream(index);
    const former = index > 0 ? this.paragraphAt(index - 1) : null;
    const lineBreak = former?.block === block && former.lineBreak;
    if (lineBreak) return isText(lineBreak.node) ? [lineBreak.node, lineBreak.offset + 1] : after(lineBreak.node);
    let point = this.downstream(index);
    while (point[0] !== block) point = before(point[0]);
    return former && tree.contains(block, former.block) ? point : [block, 0];
  }

  /** @param {number} from @param {number} to @returns {[BoundaryPoint, BoundaryPoint]} the points that Chromium gives a range */
  rangePoints(from, to) {
    if (from === to) return [this.caretPoint(from), this.caretPoint(to)];
    const leaf = this.leafAt(from);
    const start = leaf && this.#host && !editingHost(leaf.node) ? this.upstream(from) : this.downstream(from);
    return [start, to > this.paragraphAt(to).start ? this.caretPoint(to) : this.mostUpstream(to)];
  }

  /** @param {number} from @param {number} to The leaves that overlap, line breaks included. */
  leavesIn(from, to) {
    const all = this.paragraphs.flatMap(({ leaves, lineBreak }) => (lineBreak ? [...leaves, lineBreak] : leaves));
    return all.filter(({ start, end }) => start < to && end > from);
  }

  /** @returns {(Line & { id: number })[]} */
  lines() {
    return this.paragraphs.flatMap(({ start, end, leaves, lineBreak }) => {
      const lines = [{ start, end, id: leaves.find(({ line }) => line >= 0)?.line ?? lineBreak?.line ?? -1 }];
      for (const leaf of leaves) {
        const last = lines[lines.length - 1];
        // An inline block has lines of its own, in a box that layout numbers apart.
        if (leaf.line !== last.id + 1 || leaf.line === 0) continue;
        last.end = leaf.start;
        lines.push({ start: leaf.start, end, id: leaf.line });
      }
      return lines;
    });
  }

  /** @param {number} index @param {boolean} isUpstream Where a line wraps, it is the end of that line. */
  caretRect(index, isUpstream) {
    const { start, end, block } = this.paragraphAt(index);
    const isBehind = index > start && (isUpstream || index === end);
    const leaf = this.leafAt(index - Number(isBehind));
    const offset = leaf ? leaf.offset + index - leaf.start - Number(isBehind) : 0;
    const own = leaf && (isText(leaf.node) ? textRects(leaf.node, offset, offset + 1)[0] : boundingRect(leaf.node));
    const [x, y, width, height] = own || boundingRect(block) || [0, 0, 0, 0];
    return [isBehind ? x + width : x, y, 0, height];
  }

  /** @param {Line & { id?: number }} line @param {number} x */
  indexOnLine({ start, end, id = -1 }, x) {
    const hit = id >= 0 && caretOnLine(PAGE, id, x);
    return hit ? Math.max(start, Math.min(this.nearestIndex(pointOfHit(hit)), end)) : start;
  }
}

/** @param {import('../style/text.native').CaretHit} hit @returns {BoundaryPoint} */
function pointOfHit([node, offset]) {
  if (offset === undefined || isText(node)) return [node, offset ?? 0];
  return offset > 0 ? after(node) : before(node);
}

/** @type {{ content: RenderedText, key: string } | null} */
let latest = null;

/** @param {number} root @returns {RenderedText} which holds until the next change to the page */
function renderedText(root) {
  updateLayout(false);
  const key = `${root} ${editingHost(root)} ${moves(PAGE)}`;
  if (latest?.key !== key) latest = { content: new RenderedText(root), key };
  return latest.content;
}

module.exports = { OBJECT, RenderedText, collapsesSpaces, pointOfHit, renderedText, whiteSpaceOf };
