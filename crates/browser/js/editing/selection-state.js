'use strict';
// The selection of this window's document. While it is inside a text field, `controls/editing.js` has it instead.

const { leaveField, queueSelectionChange, selectedField } = require('../controls/editing.js');
const { moveFocus } = require('../controls/focus.js');
const { Range, boundsOf, setBounds } = require('../nodes/range.js');
const { compare } = require('../tree/live-ranges.js');
const { editingHost } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');

/**
 * @import { BoundaryPoint } from '../tree/live-ranges.js'
 * @import { TextSelection } from './movement.js'
 * @import { RenderedText } from './rendered-text.js'
 */

const current = {
  /** @type {InstanceType<typeof Range> | null} */
  range: null,
  isBackward: false,
  /** @type {Pick<TextSelection, 'isUpstream' | 'x'>} */
  caret: {},
  /** @type {Map<string, string>} The formats that the next typed text gets, by command. */
  typingStyle: new Map(),
  /** Counts the changes, since one ends a run of typing. */
  changes: 0,
};

/** @returns {[anchor: BoundaryPoint, focus: BoundaryPoint] | null} */
function selectedPoints() {
  if (!current.range || selectedField(PAGE)) return null;
  const { start, end } = boundsOf(current.range);
  return current.isBackward ? [end, start] : [start, end];
}

/** The editing host in which the selection starts, or 0. */
const selectedHost = () => (current.range && !selectedField(PAGE) ? editingHost(boundsOf(current.range).start[0]) : 0);

function noteChange() {
  Object.assign(current, { caret: {}, typingStyle: new Map(), changes: current.changes + 1 });
  queueSelectionChange(PAGE);
}

/** @param {InstanceType<typeof Range> | null} next As in Chromium, the focus follows it into an editing host. */
function setRange(next, isBackward = false, movesFocus = true) {
  const describe = () => `${selectedField(PAGE)} ${selectedPoints()}`;
  const former = describe();
  if (current.range) delete boundsOf(current.range).onChange;
  if (next) boundsOf(next).onChange = noteChange;
  Object.assign(current, { range: next, isBackward });
  leaveField(PAGE);
  if (former === describe()) return;
  noteChange();
  if (movesFocus && selectedHost()) moveFocus(selectedHost());
}

/** @param {BoundaryPoint} anchor @param {BoundaryPoint} focus */
function select(anchor, focus, movesFocus = true) {
  if (![anchor, focus].every(([node]) => tree.isInPage(node) && tree.documentOf(node) === PAGE)) return;
  const [next, isBackward] = [new Range(), compare(focus, anchor) < 0];
  setBounds(next, isBackward ? { start: focus, end: anchor } : { start: anchor, end: focus });
  setRange(next, isBackward, movesFocus);
}

/** @param {RenderedText} content @returns {TextSelection} There must be a selection. */
function selectionIn(content) {
  const [anchor, focus] = (selectedPoints() ?? []).map((point) => content.nearestIndex(point));
  return { anchor, focus, ...current.caret };
}

/** @param {RenderedText} content @returns {[from: number, to: number]} */
function selectedSpan(content) {
  const { anchor, focus } = selectionIn(content);
  return [Math.min(anchor, focus), Math.max(anchor, focus)];
}

/** @param {RenderedText} content @param {TextSelection} selection */
function selectIn(content, { anchor, focus, isUpstream, x }, movesFocus = true) {
  if (content.paragraphs.length === 0) return select([content.root, 0], [content.root, 0], movesFocus);
  const [start, end] = content.rangePoints(Math.min(anchor, focus), Math.max(anchor, focus));
  if (focus < anchor) select(end, start, movesFocus);
  else select(start, end, movesFocus);
  current.caret = { isUpstream, x };
}

module.exports = { current, select, selectIn, selectedHost, selectedPoints, selectedSpan, selectionIn, setRange };
