'use strict';
// The events of the keyboard and their default actions, in this window. Each window that gets a key loads this file.

const { fire } = require('#web/events.js');
const { commitEdit } = require('../controls/editing.js');
const { BUTTON_TYPES, controlType, isTextField } = require('../controls/kinds.js');
const { KeyboardEvent } = require('../events/ui-events.js');
const { requireFor, windowsInOrder } = require('../tree/page.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');

/** Space clicks these. */
const CLICKABLE_TYPES = [...BUTTON_TYPES, 'image', 'checkbox', 'radio', 'summary'];

const editingKeys = () => require('./editing-keys.js');
const editors = () => require('../editing/editors.js');
/** @param {number} element */
const click = (element) => require('../elements/activation.js').simulateClick(element, true);

/** @param {number} target @param {string} type @param {object} fields @returns {boolean} false if a listener cancelled it */
function sendKey(target, type, fields) {
  const init = { bubbles: true, cancelable: true, composed: true, view: globalThis, ...fields };
  return fire(wrap(target), new KeyboardEvent(type, init));
}

/** @param {number} target @param {string} chord With nothing focused, scrolling starts from the last click. */
function scroll(target, chord) {
  const start = target === state.focused() ? target : state.clicked();
  require('./scrolling-keys.js').scrollByKey(start && tree.documentOf(start) === PAGE ? start : PAGE, chord);
}

/** @param {number} target @param {string} chord A key that types nothing, after its modifiers: `Control+Shift+Z`. */
function runKeyDown(target, chord) {
  const top = windowsInOrder()[0].document;
  if (/^(Shift\+)?Tab$/.test(chord)) return require('../controls/tab-order.js').focusNext(chord !== 'Tab');
  if (chord === 'Escape') return requireFor(top, 'browser/elements/overlays.js').dismissTopmost();
  const hasOwnKeys = ['select', 'radio', 'number', 'range'].includes(controlType(target));
  if (hasOwnKeys && require('./control-keys.js').runControlKey(target, chord)) return;
  if (!editingKeys().runEditingKey(target, chord)) scroll(target, chord);
}

/** @param {number} target @param {boolean} isShifted */
function pressEnter(target, isShifted) {
  const isButton = [...BUTTON_TYPES, 'image'].includes(controlType(target));
  if (isButton || (target !== PAGE && !state.editingHost(target) && tree.matches(target, ':any-link, summary')))
    return click(target);
  if (tree.kindOf(target) !== 'input') return editingKeys().insertBreak(target, isShifted);
  const editor = editors().editorOfFocus(target);
  if (
    editors().canEdit(editor) &&
    editor &&
    !editors().fireBeforeInput(target, editor, { inputType: 'insertLineBreak' })
  )
    return;
  commitEdit(target);
  require('../elements/submission.js').submitImplicitly(target);
}

/** @param {number} target @param {string} key A character, or `Enter`. @param {boolean} isShifted */
function runKeyPress(target, key, isShifted) {
  if (key === 'Enter') pressEnter(target, isShifted);
  else if (controlType(target) === 'select') require('./control-keys.js').typeAhead(target, key);
  else if (isTextField(target) || state.editingHost(target)) insertText(target, key);
  else if (key === ' ' && !CLICKABLE_TYPES.includes(controlType(target))) scroll(target, isShifted ? 'Shift+ ' : ' ');
}

/** @param {number} target */
function releaseSpace(target) {
  if (CLICKABLE_TYPES.includes(controlType(target))) click(target);
}

/** @param {number} target @param {string} text */
function insertText(target, text) {
  editingKeys().insertText(target, text);
}

/** @param {number} target As a script would, with no `selectstart` event. */
function selectContent(target) {
  const root = isTextField(target) ? target : state.editingHost(target);
  if (root) editors().editorOf(root).selectAll();
}

module.exports = { insertText, releaseSpace, runKeyDown, runKeyPress, selectContent, sendKey };
