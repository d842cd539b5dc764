'use strict';
// https://w3c.github.io/selection-api/

const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { queueSelectionChange } = require('../controls/editing.js');
const { compare, lengthOf } = require('../tree/live-ranges.js');
const tree = require('../tree/tree.native');
const { PAGE, nodeArgument, wrapOrNull } = require('../tree/wrappers.js');
const { Range, boundsOf, setBounds, toPoint } = require('./range.js');

/** @import { BoundaryPoint } from '../tree/live-ranges.js' */

/** @type {InstanceType<typeof Range> | null} */
let range = null;
let isBackward = false;

/** @param {InstanceType<typeof Range> | null} next */
function setRange(next, backward = false) {
  if (!range && !next) return;
  if (range) delete boundsOf(range).onChange;
  if (next) boundsOf(next).onChange = () => queueSelectionChange(PAGE);
  [range, isBackward] = [next, backward];
  queueSelectionChange(PAGE);
}

/** @param {BoundaryPoint} anchor @param {BoundaryPoint} focus */
function select(anchor, focus) {
  if (!tree.isInPage(anchor[0]) || !tree.isInPage(focus[0])) return;
  const [next, backward] = [new Range(), compare(focus, anchor) < 0];
  setBounds(next, backward ? { start: focus, end: anchor } : { start: anchor, end: focus });
  setRange(next, backward);
}

/** @param {boolean} isAnchor @returns {BoundaryPoint} */
const pointAt = (isAnchor) => (range ? boundsOf(range)[isAnchor === isBackward ? 'end' : 'start'] : [0, 0]);

/** @param {string} method */
function requireBounds(method) {
  if (!range) throw domError('InvalidStateError', `Selection.${method}`, 'there is no selection.');
  return boundsOf(range);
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
    return range?.collapsed ?? true;
  }

  get rangeCount() {
    return Number(range !== null);
  }

  get type() {
    return range ? (range.collapsed ? 'Caret' : 'Range') : 'None';
  }

  get direction() {
    return range?.collapsed === false ? (isBackward ? 'backward' : 'forward') : 'none';
  }

  /** @param {number} index */
  getRangeAt(index) {
    if (!range || index >>> 0 > 0)
      throw domError('IndexSizeError', 'Selection.getRangeAt', `${index} is not a valid index.`);
    return range;
  }

  /** @param {InstanceType<typeof Range>} added */
  addRange(added) {
    if (!range && tree.isInPage(boundsOf(added).start[0])) setRange(added);
  }

  /** @param {object} removed */
  removeRange(removed) {
    if (removed === range) setRange(null);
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
    select([id, 0], [id, tree.children(id).length]);
  }

  deleteFromDocument() {
    range?.deleteContents();
  }

  /** @param {object} node */
  containsNode(node, allowsPart = false) {
    if (!range || allowsPart) return range?.intersectsNode(node) ?? false;
    return (
      range.isPointInRange(node, 0) &&
      range.isPointInRange(node, lengthOf(nodeArgument(node, 'Selection.containsNode')))
    );
  }

  toString() {
    return range?.toString() ?? '';
  }
}
Object.assign(Selection.prototype, {
  empty: Selection.prototype.removeAllRanges,
  setPosition: Selection.prototype.collapse,
});
defineInterface(Selection);

module.exports = { Selection, selection: new Selection(internal) };
