'use strict';
// Finds what the selection is in, and makes an edit there with its events: https://w3c.github.io/input-events/

const { fire } = require('#web/events.js');
const { queueSelectionChange, selectedField } = require('../controls/editing.js');
const { isTextField } = require('../controls/kinds.js');
const { InputEvent, TextEvent, targetRanges } = require('../events/ui-events.js');
const { fireAt } = require('../tree/page.js');
const { editingHost, isDisabled } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const { nextInHistory, record, traverse } = require('./history.js');

/**
 * @typedef {import('./field-editor.js').FieldEditor | import('./host-editor.js').HostEditor} Editor
 * @typedef {object} Edit
 * @property {string} inputType
 * @property {(editor: Editor) => void} apply
 * @property {string | null} [data]
 * @property {object} [dataTransfer]
 * @property {string} [text] What a `textInput` event announces first.
 * @property {(editor: Editor) => [number, number]} [span] What it affects, if that is more than the selection.
 */

const PROPAGATES = { bubbles: true, composed: true };

const selectionState = () => require('./selection-state.js');

/** @param {number} element A field, or an element that holds the selection. @returns {Editor} */
const editorOf = (element) =>
  isTextField(element)
    ? new (require('./field-editor.js').FieldEditor)(element)
    : new (require('./host-editor.js').HostEditor)(element);

/** @returns {Editor | null} for any selection, whether or not it can be edited */
function editorOfSelection() {
  if (selectedField(PAGE)) return editorOf(selectedField(PAGE));
  const points = selectionState().selectedPoints();
  return points && editorOf(selectionState().selectedHost() || require('./nodes.js').rootOfCaret(points[0][0]));
}

/** @param {number} target What has the focus. @returns {Editor | null} for the selection, if that is within the target */
function editorOfFocus(target) {
  if (isTextField(target)) return editorOf(target);
  const host = editingHost(target);
  return host && !tree.matches(target, 'input, select') && host === selectionState().selectedHost()
    ? editorOf(host)
    : null;
}

/** @param {Editor | null} editor @returns {editor is Editor} */
function canEdit(editor) {
  if (!editor) return false;
  const { element } = editor;
  return isTextField(element)
    ? tree.matches(element, ':read-write') && !isDisabled(element)
    : editingHost(element) !== 0 && editor.hasCaretPlace;
}

/** @param {number} element @param {Partial<Edit>} edit */
function fireInput(element, { inputType, data, dataTransfer }) {
  fire(wrap(element), new InputEvent('input', { ...PROPAGATES, inputType, data, dataTransfer }));
}

/** @param {number} target @param {Editor} editor @param {Omit<Edit, 'apply'>} edit @returns {boolean} false if it is cancelled */
function fireBeforeInput(target, editor, { inputType, data, dataTransfer, span }) {
  const event = new InputEvent('beforeinput', { ...PROPAGATES, cancelable: true, inputType, data, dataTransfer });
  if ('content' in editor && editor.isRich) {
    const [start, end] = editor.content.rangePoints(...(span?.(editor) ?? editor.span));
    const init = {
      startContainer: wrap(start[0]),
      startOffset: start[1],
      endContainer: wrap(end[0]),
      endOffset: end[1],
    };
    targetRanges.set(event, [new (require('../nodes/range.js').StaticRange)(init)]);
  }
  const isAllowed = fire(wrap(target), event);
  targetRanges.delete(event);
  return isAllowed;
}

/** @param {Editor} editor @param {Edit} edit @returns {boolean} whether it has changed anything */
function applyEdit(editor, { inputType, apply }) {
  const isTyping = /^(insert(Text|LineBreak|Paragraph)|delete(Content|Word).*)$/.test(inputType);
  const describe = () => ('content' in editor ? `${selectionState().selectedPoints()}` : '');
  const former = describe();
  const hasChanged = record(editor, isTyping, () => apply(editor));
  // The edit itself may have moved the live range to where the caret belongs.
  if (former !== describe()) queueSelectionChange(PAGE);
  return hasChanged;
}

/** @param {number} focused @param {Edit} edit It goes to what is selected once the listeners have run. */
function editByUser(focused, edit, isAtSelectionStart = false) {
  const announced = editorOfFocus(focused);
  // Chromium announces typed text even to a field that is read-only.
  if (announced && isTextField(focused) && !canEdit(announced) && edit.inputType === 'insertText')
    fireBeforeInput(focused, announced, edit);
  if (!canEdit(announced)) return;
  const target = isAtSelectionStart ? announced.startElement : focused;
  if (!fireBeforeInput(target, announced, edit)) return;
  const textInput =
    edit.text !== undefined &&
    new TextEvent('textInput', { ...PROPAGATES, cancelable: true, view: globalThis, data: edit.text });
  if (textInput && !fire(wrap(target), textInput)) return;
  const editor = editorOfSelection();
  if (!canEdit(editor) || !applyEdit(editor, edit)) return;
  fireInput(editor.element, edit.data && 'accepted' in editor ? { ...edit, data: editor.accepted } : edit);
  editor.reveal();
}

/** @param {'undo' | 'redo'} way @param {number} [focused] Given if the user asks for it. */
function traverseHistory(way, focused = 0) {
  const [inputType, announced] = [
    way === 'undo' ? 'historyUndo' : 'historyRedo',
    focused ? editorOfFocus(focused) : null,
  ];
  if (!nextInHistory(way) || (announced && !fireBeforeInput(focused, announced, { inputType }))) return;
  const element = nextInHistory(way);
  traverse(way);
  queueSelectionChange(selectedField(PAGE) || PAGE);
  if (element) fireInput(element, { inputType });
}

/** @param {number} node @returns {boolean} false if a listener forbids a selection to start there */
const fireSelectStart = (node) => fireAt(node, 'selectstart', { bubbles: true, cancelable: true });

/** @param {Editor | null} editor Selects all of its content, or else of the document. */
function selectAll(editor) {
  const isConfined = editor && (isTextField(editor.element) || editingHost(editor.element));
  const root = isConfined ? editor.element : tree.query(PAGE, 'body');
  if (root && fireSelectStart(root)) editorOf(root).selectAll();
}

/**
 * @param {Editor} editor
 * @param {string} text Each line feed starts a paragraph.
 * @returns {(string | null)[]} each line that is not empty, and null for each line feed
 */
function insertLines(editor, text) {
  const parts =
    isTextField(editor.element) || !text
      ? [text]
      : (text.match(/\r\n|[\r\n]|[^\r\n]+/g) ?? []).map((part) => (/^[\r\n]/.test(part) ? null : part));
  for (const part of parts) {
    if (part === null) editor.insertBreak(true);
    else editor.insertText(part);
  }
  return parts;
}

module.exports = {
  applyEdit,
  canEdit,
  editByUser,
  editorOf,
  editorOfFocus,
  editorOfSelection,
  fireBeforeInput,
  fireInput,
  fireSelectStart,
  insertLines,
  selectAll,
  traverseHistory,
};
