'use strict';
// https://w3c.github.io/selection-api/

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { selectedField, selectionOf } = require('../controls/editing.js');
const { rawValue } = require('../controls/values.js');
const { Range, StaticRange, boundsOf, setBounds, toPoint } = require('../nodes/range.js');
const { computedValue } = require('../style/cascade.native');
const { rootOf, shadowHost } = require('../tree/components.native');
const { lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const { PAGE, findId, nodeArgument, wrap, wrapOrNull } = require('../tree/wrappers.js');
const { after, before } = require('./nodes.js');
const { current, select, selectedPoints, setRange } = require('./selection-state.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

const GRANULARITIES = /^(character|word|documentboundary|(sentence|line|paragraph)(boundary)?)$/;

/** @param {boolean} isAnchor @returns {BoundaryPoint} A selection inside a field shows as the place before the field. */
const pointAt = (isAnchor) =>
  selectedField(PAGE) ? before(selectedField(PAGE)) : (selectedPoints()?.[Number(!isAnchor)] ?? [0, 0]);

function shownRange() {
  if (!selectedField(PAGE)) return current.range;
  const range = new Range();
  setBounds(range, { start: pointAt(true), end: pointAt(true) });
  return range;
}

/** @param {string} method */
function requireBounds(method) {
  const range = shownRange();
  if (!range) throw domError('InvalidStateError', `Selection.${method}`, 'there is no selection.');
  return boundsOf(range);
}

/** The selected text as it is shown, with an empty line after each `p`. */
function selectedText() {
  if (selectedField(PAGE)) return rawValue(selectedField(PAGE)).slice(...selectionOf(selectedField(PAGE)));
  if (!current.range || current.range.collapsed) return '';
  const { OBJECT, renderedText } = require('./rendered-text.js');
  const { start, end } = boundsOf(current.range);
  const around = tree
    .inclusiveAncestors(start[0])
    .find((node) => tree.contains(node, end[0]) && tree.matches(node, '*'));
  const content = renderedText(around ?? tree.childElements(PAGE)[0]);
  const [from, to] = [start, end].map((point) => content.nearestIndex(point));
  const breakAt = (/** @type {number} */ index) => {
    const { block } = content.paragraphAt(index);
    return index + 1 < to && tree.kindOf(block) === 'p' && block !== content.paragraphAt(index + 1).block
      ? '\n\n'
      : '\n';
  };
  return content.text
    .slice(from, to)
    .replace(/\n/g, (_, offset) => breakAt(from + offset))
    .replaceAll(OBJECT, '');
}

class Selection {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Selection');
  }

  get anchorNode() {
    return wrapOrNull(pointAt(true)[0]);
  }

  get anchorOffset() {
    return pointAt(true)[1];
  }

  get focusNode() {
    return wrapOrNull(pointAt(false)[0]);
  }

  get focusOffset() {
    return pointAt(false)[1];
  }

  get isCollapsed() {
    return `${pointAt(true)}` === `${pointAt(false)}`;
  }

  get rangeCount() {
    return Number(pointAt(true)[0] !== 0);
  }

  get type() {
    const [start, end] = selectedField(PAGE) ? selectionOf(selectedField(PAGE)) : [];
    return this.rangeCount ? (this.isCollapsed && start === end ? 'Caret' : 'Range') : 'None';
  }

  get direction() {
    return this.isCollapsed ? 'none' : current.isBackward ? 'backward' : 'forward';
  }

  /** @param {number} index */
  getRangeAt(index) {
    const range = shownRange();
    if (!range || index >>> 0 > 0)
      throw domError('IndexSizeError', 'Selection.getRangeAt', `${index} is not a valid index.`);
    return range;
  }

  /** @param {InstanceType<typeof Range>} added */
  addRange(added) {
    if (!this.rangeCount && tree.isInPage(boundsOf(added).start[0])) setRange(added);
  }

  /** @param {object} removed */
  removeRange(removed) {
    if (removed === current.range) setRange(null);
  }

  removeAllRanges() {
    setRange(null);
  }

  /** @param {object | null} node */
  collapse(node, offset = 0) {
    if (node === null) return setRange(null);
    const point = toPoint(node, offset, 'Selection.collapse');
    select(point, point);
  }

  collapseToStart() {
    const { start } = requireBounds('collapseToStart');
    select(start, start);
  }

  collapseToEnd() {
    const { end } = requireBounds('collapseToEnd');
    select(end, end);
  }

  /** @param {object} node */
  extend(node, offset = 0) {
    requireBounds('extend');
    select(pointAt(true), toPoint(node, offset, 'Selection.extend'));
  }

  /** @param {object} anchor @param {number} anchorOffset @param {object} focus @param {number} focusOffset */
  setBaseAndExtent(anchor, anchorOffset, focus, focusOffset) {
    const member = 'Selection.setBaseAndExtent';
    select(toPoint(anchor, anchorOffset, member), toPoint(focus, focusOffset, member));
  }

  /** @param {object} node */
  selectAllChildren(node) {
    const id = nodeArgument(node, 'Selection.selectAllChildren');
    select([id, 0], [id, tree.childCount(id)]);
  }

  deleteFromDocument() {
    shownRange()?.deleteContents();
  }

  /** @param {object} node */
  containsNode(node, allowsPart = false) {
    const range = shownRange();
    if (!range || allowsPart) return range?.intersectsNode(node) ?? false;
    return (
      range.isPointInRange(node, 0) &&
      range.isPointInRange(node, lengthOf(nodeArgument(node, 'Selection.containsNode')))
    );
  }

  /** @param {{ shadowRoots?: object[] }} [options] The shadow trees that the range may reach into. */
  getComposedRanges(options = undefined) {
    const [range, allowed] = [shownRange(), Array.from(options?.shadowRoots ?? [], findId)];
    /** @param {BoundaryPoint} point @param {typeof before} beside @returns {BoundaryPoint} */
    const rescope = (point, beside) => {
      const root = rootOf(point[0]);
      return shadowHost(root) && !allowed.includes(root) ? rescope(beside(shadowHost(root)), beside) : point;
    };
    if (!range) return [];
    const [start, end] = [rescope(boundsOf(range).start, before), rescope(boundsOf(range).end, after)];
    return [
      new StaticRange({
        startContainer: wrap(start[0]),
        startOffset: start[1],
        endContainer: wrap(end[0]),
        endOffset: end[1],
      }),
    ];
  }

  /** @param {string} [alter] @param {string} [direction] @param {string} [granularity] */
  modify(alter = undefined, direction = undefined, granularity = undefined) {
    const [how, way, unit] = [alter, direction, granularity].map((word) => `${word}`.toLowerCase());
    if (!/^(move|extend)$/.test(how) || !/^(forward|backward|left|right)$/.test(way) || !GRANULARITIES.test(unit))
      return;
    require('../style/update.js').updateLayout();
    const editor = require('./editors.js').editorOfSelection();
    if (!editor?.hasCaretPlace) return;
    const toStart = computedValue(editor.startElement, 'direction') === 'rtl' ? 'right' : 'left';
    editor.select(editor.modified(how === 'extend', way === 'backward' || way === toStart, unit));
  }

  toString() {
    return selectedText();
  }
}
Object.assign(Selection.prototype, {
  empty: Selection.prototype.removeAllRanges,
  setPosition: Selection.prototype.collapse,
});
for (const [alias, name] of Object.entries({
  baseNode: 'anchorNode',
  baseOffset: 'anchorOffset',
  extentNode: 'focusNode',
  extentOffset: 'focusOffset',
}))
  Object.defineProperty(Selection.prototype, alias, { ...Object.getOwnPropertyDescriptor(Selection.prototype, name) });
defineInterface(Selection);

module.exports = { Selection, selection: new Selection(internal) };
