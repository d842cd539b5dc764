'use strict';
// A US keyboard, in Chromium's order of events. Each event goes to whatever has the focus at that moment.

const { fire } = require('#web/events.js');
const { unsupported } = require('#web/runtime.native');
const { simulateClick } = require('../dom/activation.js');
const { bodyOf } = require('../dom/document.js');
const { focusNext } = require('../dom/focus.js');
const { commitEdit, edit, selectionOf } = require('../dom/html/editing.js');
const { BUTTON_TYPES, controlType, isTextField } = require('../dom/html/kinds.js');
const { rawValue } = require('../dom/html/values.js');
const { integerAttribute } = require('../dom/reflect.js');
const state = require('../dom/state.native');
const tree = require('../dom/tree.native');
const { InputEvent, KeyboardEvent, TextEvent } = require('../dom/ui-events.js');
const { PAGE, wrap } = require('../dom/wrappers.js');

/** @typedef {{ key: string, code: string, keyCode: number }} Key */

/** @type {[characters: string, code: string, keyCode: number][]} */
const NAMED_KEYS = [
  ['\b', 'Backspace', 8],
  ['\t', 'Tab', 9],
  ['\r\n', 'Enter', 13],
  ['\x1b', 'Escape', 27],
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];
const SHIFTED_DIGITS = ')!@#$%^&*(';
const TRAVELLING = { bubbles: true, cancelable: true, composed: true };

/**
 * @param {string} character
 * @returns {Key | null} null if no key makes it
 */
function keyFor(character) {
  const upper = character.toUpperCase();
  if (/^[a-z]$/i.test(character)) return { key: character, code: `Key${upper}`, keyCode: upper.charCodeAt(0) };
  const digit = /^\d$/.test(character) ? Number(character) : SHIFTED_DIGITS.indexOf(character);
  if (digit >= 0) return { key: character, code: `Digit${digit}`, keyCode: 48 + digit };
  const named = NAMED_KEYS.find(([characters]) => characters.includes(character));
  return named ? { key: character < ' ' ? named[1] : character, code: named[1], keyCode: named[2] } : null;
}

function target() {
  const focused = state.focused();
  return (!(focused && state.isDisabled(focused)) && focused) || bodyOf() || PAGE;
}

/**
 * @param {string} type
 * @param {Key & { charCode?: number }} key
 */
function sendKey(type, key) {
  return fire(wrap(target()), new KeyboardEvent(type, { ...TRAVELLING, view: globalThis, ...key }));
}

/**
 * @param {number} field
 * @param {string} type
 * @param {string} inputType
 * @param {string | null} data
 */
function sendInput(field, type, inputType, data) {
  return fire(
    wrap(field),
    new InputEvent(type, { ...TRAVELLING, cancelable: type === 'beforeinput', inputType, data }),
  );
}

/** @param {number} node */
function isEditable(node) {
  if (tree.closest(node, '[contenteditable]:not([contenteditable=false])') && !isTextField(node)) {
    unsupported('Typing into a contenteditable element', 'type into an input or a textarea');
  }
  return isTextField(node) && tree.matches(node, ':read-write');
}

/** @param {string} text */
function insertText(text) {
  const field = target();
  const [inputType, data] = text === '\n' ? ['insertLineBreak', null] : ['insertText', text];
  if (!isEditable(field) || !sendInput(field, 'beforeinput', inputType, data)) return;
  if (!fire(wrap(field), new TextEvent('textInput', { ...TRAVELLING, view: globalThis, data: text }))) return;
  const [start, end] = selectionOf(field);
  const most = integerAttribute(field, 'maxlength') ?? -1;
  const isRefused =
    controlType(field) === 'number'
      ? !/[\d.e+-]/i.test(text)
      : most >= 0 && rawValue(field).length - (end - start) + text.length > most;
  if (isRefused) return;
  edit(field, start, end, text);
  sendInput(field, 'input', inputType, data);
}

function deleteBackwards() {
  const field = target();
  if (!isEditable(field) || !sendInput(field, 'beforeinput', 'deleteContentBackward', null)) return;
  const [start, end] = selectionOf(field);
  if (end === 0) return;
  const lastCharacter = Array.from(rawValue(field).slice(0, end)).at(-1) ?? '';
  edit(field, start < end ? start : end - lastCharacter.length, end, '');
  sendInput(field, 'input', 'deleteContentBackward', null);
}

function pressEnter() {
  const node = target();
  if (tree.kindOf(node) === 'textarea') {
    insertText('\n');
  } else if (BUTTON_TYPES.includes(controlType(node)) || tree.matches(node, ':any-link, summary')) {
    simulateClick(node, true);
  } else if (tree.kindOf(node) === 'input') {
    if (isEditable(node) && !sendInput(node, 'beforeinput', 'insertLineBreak', null)) return;
    commitEdit(node);
    require('../dom/html/submission.js').submitImplicitly(node);
  }
}

/**
 * What a key does once its `keydown` has not been cancelled.
 * @param {Key} key
 */
function act(key) {
  if (key.code === 'Tab') return focusNext();
  if (key.code === 'Backspace') return deleteBackwards();
  if (key.code === 'Escape') return undefined;
  const charCode = key.code === 'Enter' ? key.keyCode : key.key.charCodeAt(0);
  if (!sendKey('keypress', { ...key, keyCode: charCode, charCode })) return undefined;
  return key.code === 'Enter' ? pressEnter() : insertText(key.key);
}

/**
 * Presses and releases the key for one character. One that is not on the keyboard arrives as text alone.
 * @param {string} character
 */
function typeKey(character) {
  const key = keyFor(character);
  if (!key) return insertText(character);
  const node = target();
  const isAllowed = sendKey('keydown', key);
  if (isAllowed) act(key);
  const isClickable = [...BUTTON_TYPES, 'checkbox', 'radio', 'summary'].includes(controlType(node));
  if (sendKey('keyup', key) && isAllowed && key.code === 'Space' && isClickable && target() === node)
    simulateClick(node, true);
}

module.exports = { typeKey };
