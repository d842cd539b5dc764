'use strict';
// The caret of a text field, and the edits that its user makes there.

const { queueTask } = require('../tasks.native');
const { fireAt } = require('../tree/page.js');
const { setDirtyValue, setInteracted } = require('../tree/state.native');
const { nodeType } = require('../tree/tree.native');
const { ELEMENT_NODE, nodeTable } = require('../tree/wrappers.js');
const { rawValue } = require('./values.js');

/** @type {Map<number, [start: number, end: number, direction: string]>} */
const selections = nodeTable();
/** @type {Set<number>} The fields and documents whose `selectionchange` event is queued. */
const selectionChangeQueued = new Set();
/** @type {Map<number, string>} The value of each field before the edits that still await a `change` event. */
const uncommitted = new Map();
/** @type {Set<number>} The fields whose latest change was the user's, not a script's. */
const editedByUser = new Set();

/**
 * @param {number} field
 * @returns {[start: number, end: number]}
 */
function selectionOf(field) {
  const [start, end] = selections.get(field) ?? [0, 0];
  const { length } = rawValue(field);
  return [Math.min(start, length), Math.min(end, length)];
}

/**
 * @param {number} field
 * @param {number} start
 * @param {number} end
 */
function select(field, start, end, direction = 'forward') {
  const { length } = rawValue(field);
  selections.set(field, [Math.min(start, end, length), Math.min(end, length), direction]);
}

/** @param {number} field */
const directionOf = (field) => selections.get(field)?.[2] ?? 'forward';

/** @param {number} node A field or a document. */
function queueSelectionChange(node) {
  if (selectionChangeQueued.has(node)) return;
  selectionChangeQueued.add(node);
  queueTask('dom-manipulation', () => {
    selectionChangeQueued.delete(node);
    fireAt(node, 'selectionchange', { bubbles: nodeType(node) === ELEMENT_NODE });
  });
}

/**
 * As `select`, but a change fires events. Chromium fires the `select` event in a frame.
 * @type {typeof select}
 */
function selectByScript(field, start, end, direction = 'forward') {
  const describe = () => `${selectionOf(field)} ${directionOf(field)}`;
  const former = describe();
  select(field, start, end, direction);
  if (former === describe()) return;
  queueSelectionChange(field);
  require('../rendering/update.js').atNextFrame('animations', () => fireAt(field, 'select', { bubbles: true }));
}

/** @param {number} field */
function moveCaretToEnd(field) {
  select(field, Infinity, Infinity);
}

/**
 * @param {number} field
 * @param {string} value
 */
function assignValue(field, value) {
  const changes = value !== rawValue(field);
  setDirtyValue(field, value);
  editedByUser.delete(field);
  if (changes) moveCaretToEnd(field);
}

/**
 * Puts the user's text in place of a range.
 * @param {number} field
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function edit(field, start, end, text) {
  const value = rawValue(field);
  if (!uncommitted.has(field)) uncommitted.set(field, value);
  setDirtyValue(field, value.slice(0, start) + text + value.slice(end));
  editedByUser.add(field);
  select(field, start + text.length, start + text.length);
}

/** @param {number} field The user has left it or pressed Enter, which fires `change` after an edit. */
function commitEdit(field) {
  const before = uncommitted.get(field);
  if (before !== undefined) setInteracted(field, true);
  if (uncommitted.delete(field) && before !== rawValue(field)) fireAt(field, 'change', { bubbles: true });
}

/** @param {number} field */
function forgetEdit(field) {
  uncommitted.delete(field);
  editedByUser.delete(field);
}

module.exports = {
  assignValue,
  commitEdit,
  directionOf,
  edit,
  editedByUser,
  forgetEdit,
  moveCaretToEnd,
  queueSelectionChange,
  select,
  selectByScript,
  selectionOf,
};
