'use strict';
// The caret of a text field, and the edits that its user makes there.

const { shared } = require('../base/shared.js');
const { queueTask } = require('../tasks.native');
const { isObservable } = require('../tree/feature-use.js');
const { fireAt } = require('../tree/page.js');
const { setDirtyValue, setInteracted } = require('../tree/state.native');
const { documentOf, isInPage, nodeType } = require('../tree/tree.native');
const { ELEMENT_NODE, nodeTable } = require('../tree/wrappers.js');
const { rawValue } = require('./values.js');

/** @type {Map<number, [start: number, end: number, direction: string]>} */
const selections = shared('selections of fields', nodeTable);
/** @type {Map<number, number>} By document, the field that its selection is inside. */
const selectedFields = shared('selected fields', nodeTable);
/** @type {Set<number>} The fields and documents whose `selectionchange` event is queued. */
const selectionChangeQueued = shared('selection changes', () => new Set());
/** @type {Map<number, string>} The value of each field before the edits that still await a `change` event. */
const uncommitted = shared('uncommitted edits', () => new Map());
/** @type {Set<number>} The fields whose latest change was the user's, not a script's. */
const editedByUser = shared('edited by the user', () => new Set());

/** @param {number} document @returns {number} 0 if its selection is in no field */
function selectedField(document) {
  const field = selectedFields.get(document);
  return field && isInPage(field) && documentOf(field) === document ? field : 0;
}

/** @param {number} field Moves its document's selection into it. */
function enterField(field) {
  if (selectedField(documentOf(field)) !== field) queueSelectionChange(field);
  selectedFields.set(documentOf(field), field);
}

/** @param {number} document */
function leaveField(document) {
  selectedFields.delete(document);
}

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
  if (selectionChangeQueued.has(node) || !isObservable('selection')) return;
  selectionChangeQueued.add(node);
  queueTask('dom-manipulation', () => {
    selectionChangeQueued.delete(node);
    fireAt(node, 'selectionchange', { bubbles: nodeType(node) === ELEMENT_NODE });
  });
}

/** @type {(field: number, start: number, end: number, direction?: string) => boolean} As `select`, with `selectionchange` if it changes. */
function changeSelection(field, start, end, direction = 'forward') {
  const describe = () => `${selections.get(field) ?? [0, 0, 'forward']}`;
  const former = describe();
  select(field, start, end, direction);
  if (former !== describe()) queueSelectionChange(field);
  return former !== describe();
}

/** @param {number} field Chromium fires the `select` event in a frame. */
function queueSelectEvent(field) {
  require('../rendering/update.js').atNextFrame('animations', () => fireAt(field, 'select', { bubbles: true }));
}

/** @type {typeof select} */
function selectByScript(field, start, end, direction = 'forward') {
  if (changeSelection(field, start, end, direction)) queueSelectEvent(field);
}

/** @param {number} field @param {number} start @param {number} end */
function selectByUser(field, start, end, direction = 'forward', firesSelect = true) {
  enterField(field);
  const hasChanged = changeSelection(field, start, end, direction);
  if (hasChanged && firesSelect && start < Math.min(end, rawValue(field).length) && isObservable('select'))
    queueSelectEvent(field);
}

/**
 * @param {number} field
 * @param {string} value
 */
function assignValue(field, value) {
  const changes = value !== rawValue(field);
  setDirtyValue(field, value);
  editedByUser.delete(field);
  if (changes) (selectedField(documentOf(field)) === field ? changeSelection : select)(field, Infinity, Infinity);
}

/** @param {number} field @param {string} value What the user has made of it. */
function edit(field, value) {
  if (!uncommitted.has(field)) uncommitted.set(field, rawValue(field));
  setDirtyValue(field, value);
  editedByUser.add(field);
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
  enterField,
  forgetEdit,
  leaveField,
  queueSelectionChange,
  selectByScript,
  selectByUser,
  selectedField,
  selectionOf,
};
