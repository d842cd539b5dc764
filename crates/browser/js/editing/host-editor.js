'use strict';
// Applies edits to the document's selection, where that is not in a text field.

const { lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const { stepByBackspace } = require('./boundaries.js');
const { cellOf, deleteSpan } = require('./deleting.js');
const edits = require('./edits.js');
const { modified, step } = require('./movement.js');
const { ancestorsWithin, elementOf, is, isBlock, isPlainText, isText } = require('./nodes.js');
const { renderedText } = require('./rendered-text.js');
const { current, select, selectIn, selectedPoints, selectedSpan, selectionIn } = require('./selection-state.js');
const typing = require('./typing.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

const formats = () => require('./formats.js');

/** @param {BoundaryPoint} point Moves the caret, but keeps the typing style. */
function placeCaret(point) {
  const { typingStyle } = current;
  select(point, point);
  current.typingStyle = typingStyle;
}

class HostEditor {
  /** @param {number} element The editing host, or else an element around the selection. */
  constructor(element) {
    this.element = element;
  }

  get content() {
    return renderedText(this.element);
  }

  get isRich() {
    return !isPlainText(this.content.root);
  }

  get isMultiline() {
    return true;
  }

  get span() {
    return selectedSpan(this.content);
  }

  /** The element in which the selection starts. */
  get startElement() {
    return elementOf(this.content.rangePoints(...this.span)[0][0]);
  }

  get hasCaretPlace() {
    return (selectedPoints() ?? []).some((point) => this.content.indexOf(point) >= 0);
  }

  describeSelection = () => `${current.changes}`;

  saveSelection = () => {
    const points = selectedPoints();
    return () => void (points?.every(([node, offset]) => offset <= lengthOf(node)) && select(...points));
  };

  /** @param {boolean} extendsIt @param {boolean} isBackward @param {string | number} granularity */
  modified(extendsIt, isBackward, granularity) {
    return modified(this.content, selectionIn(this.content), extendsIt, isBackward, granularity);
  }

  /** @param {import('./movement.js').TextSelection} selection */
  select(selection) {
    selectIn(this.content, selection);
  }

  selectAll() {
    this.select({ anchor: 0, focus: this.content.text.length });
  }

  reveal() {
    if (!selectedPoints() || !tree.isInPage(this.element) || this.content.paragraphs.length === 0) return;
    const [{ content }, { focus, isUpstream }] = [this, selectionIn(this.content)];
    const node = content.leafAt(focus)?.node ?? content.leafAt(focus - 1)?.node ?? this.element;
    require('../rendering/scrolling.js').scrollToShow(
      node,
      ['nearest', 'nearest'],
      'instant',
      content.caretRect(focus, !!isUpstream),
    );
  }

  /** @param {boolean} isBackward @param {string} granularity @returns {[from: number, to: number]} */
  spanToDelete(isBackward, granularity) {
    const [{ content, element }, [from, to]] = [this, this.span];
    if (from < to) return [from, to];
    const isBackspace = isBackward && granularity === 'character';
    const other = isBackspace
      ? stepByBackspace(content.text, from)
      : step(content, selectionIn(content), isBackward, granularity).focus;
    const [own, neighbour] = [content.paragraphAt(from), content.paragraphAt(other)];
    if (cellOf(own.block, element) !== cellOf(neighbour.block, element)) return [from, to];
    // A block that the caret cannot enter goes as a whole.
    const isWhole = own !== neighbour && neighbour.leaves.some(({ node }) => isBlock(node));
    return isBackward
      ? [Math.max(other - 2 * +isWhole, 0), to]
      : [from, Math.min(other + 2 * +isWhole, content.text.length)];
  }

  /** @param {number} from @param {number} to What is typed next gets the formats of what was deleted. */
  deleteSpan(from, to) {
    const { content, element } = this;
    const first = content.downstream(from)[0];
    const isFormatted = isText(first) && tree.parent(first) !== content.paragraphAt(from).block && !is(tree.parent(first), 'a, a *');
    const style = isFormatted ? formats().togglesAt(first) : null;
    deleteSpan(element, from, to);
    this.select({ anchor: from, focus: from });
    if (style) current.typingStyle = style;
  }

  /** @returns {number} the index of the caret that is left */
  deleteSelection() {
    const [from, to] = this.span;
    if (from < to) this.deleteSpan(from, to);
    return from;
  }

  /** @param {boolean} isBackward @param {string} granularity */
  delete(isBackward, granularity) {
    const [{ content, element }, [from, to]] = [this, this.spanToDelete(isBackward, granularity)];
    const rule = this.span[0] === this.span[1] && content.leavesIn(from, to).find(({ node }) => is(node, 'hr'));
    if (rule) return edits.removeNode(rule.node);
    if (from < to) return this.deleteSpan(from, to);
    if (!isBackward || from > 0) return;
    const outsideList = typing.leaveEmptyItem(element, from);
    if (outsideList) return placeCaret(outsideList);
    // Backspace in a host that shows nothing clears away its last block.
    if (content.text !== '' || ancestorsWithin(content.paragraphAt(0).block, element).length === 0) return;
    tree.children(element).forEach(edits.removeNode);
    placeCaret([element, 0]);
  }

  /** @param {string} text With no line feed. */
  insertText(text) {
    const [{ content, element }, [from, to]] = [this, this.span];
    const [[node, offset], end] = content.rangePoints(from, to);
    if (from < to && isText(node) && node === end[0] && /^[^ \t]+$/.test(text)) {
      edits.replaceText(node, offset, end[1] - offset, text);
      return placeCaret([node, offset + text.length]);
    }
    this.deleteSelection();
    if (!text) return;
    const point = typing.insertText(element, from, text);
    const { typingStyle } = current;
    placeCaret(point);
    current.typingStyle = new Map();
    if (typingStyle.size === 0) return;
    for (const [name, value] of typingStyle) {
      const [present] = formats().valuesIn(this.content, from, from + text.length, name);
      if (present !== value) formats().applyFormat(element, from, from + text.length, name, value);
    }
    placeCaret(this.content.caretPoint(from + text.length));
  }

  /** @param {boolean} isParagraph */
  insertBreak(isParagraph) {
    const insert = isParagraph && this.isRich ? typing.insertParagraph : typing.insertLineBreak;
    placeCaret(insert(this.element, this.deleteSelection()));
  }

  /** @param {string} markup */
  insertMarkup(markup) {
    const fragment = tree.parseFragment(edits.createElement('div'), markup);
    const point = require('./fragments.js').insertFragment(this.element, this.deleteSelection(), fragment);
    select(point, point);
  }
}

module.exports = { HostEditor };
