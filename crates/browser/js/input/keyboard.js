'use strict';
// A US keyboard, in Chromium's order of events. Each event goes to whatever has the focus at that moment.

const { fire } = require('#web/events.js');
const { unsupported } = require('#web/runtime.native');
const { commitEdit, directionOf, edit, select, selectionOf } = require('../controls/editing.js');
const { fixUpForKey, focus, focusNext } = require('../controls/focus.js');
const { BUTTON_TYPES, controlType, isTextField } = require('../controls/kinds.js');
const { rawValue } = require('../controls/values.js');
const { simulateClick } = require('../elements/activation.js');
const { InputEvent, KeyboardEvent, TextEvent } = require('../events/ui-events.js');
const { activate } = require('../events/user-activation.js');
const { bodyOf } = require('../nodes/document.js');
const { integerAttribute } = require('../tree/attributes.js');
const state = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const { MODIFIERS, adviceFor, keyFor } = require('./keys.js');

/** @import { Key } from './keys.js' */

const PROPAGATES = { bubbles: true, cancelable: true, composed: true };

/** @type {Record<string, boolean>} The modifiers that are down, by the name of their field. */
const modifiers = {};

function target() {
  const focused = state.focused();
  return (!(focused && state.isDisabled(focused)) && focused) || bodyOf() || PAGE;
}

/**
 * @param {string} type
 * @param {Key & { charCode?: number }} key
 */
function sendKey(type, key) {
  return fire(wrap(target()), new KeyboardEvent(type, { ...PROPAGATES, view: globalThis, ...modifiers, ...key }));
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
    new InputEvent(type, { ...PROPAGATES, cancelable: type === 'beforeinput', inputType, data }),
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
  if (!fire(wrap(field), new TextEvent('textInput', { ...PROPAGATES, view: globalThis, data: text }))) return;
  const [start, end] = selectionOf(field);
  const maxLength = integerAttribute(field, 'maxlength') ?? -1;
  const isRefused =
    controlType(field) === 'number'
      ? !/[\d.e+-]/i.test(text)
      : maxLength >= 0 && rawValue(field).length - (end - start) + text.length > maxLength;
  if (isRefused) return;
  edit(field, start, end, text);
  sendInput(field, 'input', inputType, data);
}

/** @param {boolean} isBackward */
function deleteCharacter(isBackward) {
  const [field, inputType] = [target(), isBackward ? 'deleteContentBackward' : 'deleteContentForward'];
  if (!isEditable(field) || !sendInput(field, 'beforeinput', inputType, null)) return;
  const [start, end] = selectionOf(field);
  const other = start < end ? start : stepFrom(field, end, isBackward);
  if (other === end) return;
  edit(field, Math.min(other, end), Math.max(other, end), '');
  sendInput(field, 'input', inputType, null);
}

/** @param {number} field @param {number} place @param {boolean} isBackward */
function stepFrom(field, place, isBackward) {
  const value = rawValue(field);
  return isBackward
    ? place - (Array.from(value.slice(0, place)).at(-1)?.length ?? 0)
    : place + (Array.from(value.slice(place))[0]?.length ?? 0);
}

/** @param {string} code An arrow, Home or End. */
function move(code) {
  const [node, isBackward] = [target(), /Left|Up|Home/.test(code)];
  if (controlType(node) === 'radio' && code.startsWith('Arrow')) {
    const group = state.radioGroup(node).filter((each) => !state.isDisabled(each));
    const next = group.at((group.indexOf(node) + (isBackward ? -1 : 1)) % group.length) ?? node;
    focus(next);
    return simulateClick(next, true);
  }
  if (!isTextField(node)) return;
  const [start, end] = selectionOf(node);
  const [anchor, caret] = directionOf(node) === 'backward' ? [end, start] : [start, end];
  const step = start < end && !modifiers.shiftKey ? (isBackward ? start : end) : stepFrom(node, caret, isBackward);
  const place = /Left|Right/.test(code) ? step : isBackward ? 0 : rawValue(node).length;
  const other = modifiers.shiftKey ? anchor : place;
  select(node, Math.min(place, other), Math.max(place, other), place < other ? 'backward' : 'forward');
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
    require('../elements/submission.js').submitImplicitly(node);
  }
}

/**
 * What a key does once its `keydown` has not been cancelled.
 * @param {Key} key
 */
function runDefaultAction(key) {
  if (key.key === 'Tab') return focusNext(modifiers.shiftKey);
  if (key.key === 'Backspace' || key.key === 'Delete') return deleteCharacter(key.key === 'Backspace');
  if (key.key === 'Escape') return require('../elements/overlays.js').dismissTopmost();
  if (/^(Arrow|Home|End)/.test(key.key)) return move(key.key);
  if (modifiers.ctrlKey && key.code === 'KeyA') return selectAll();
  if (modifiers.ctrlKey || modifiers.altKey || modifiers.metaKey || (key.key.length > 1 && key.key !== 'Enter'))
    return undefined;
  const charCode = key.key === 'Enter' ? key.keyCode : key.key.charCodeAt(0);
  if (!sendKey('keypress', { ...key, keyCode: charCode, charCode })) return undefined;
  return key.key === 'Enter' ? pressEnter() : insertText(key.key);
}

/**
 * Presses and releases the key for one character. One that is not on the keyboard arrives as text alone.
 * @param {string} character
 */
function typeKey(character) {
  const key = keyFor(character);
  if (key) pressAndRelease(key);
  else insertText(character);
}

/**
 * @param {string} names Such as `Enter` or `Control+a`.
 * @returns {string | undefined} why it could not
 */
function pressKeys(names) {
  const parts = names.split(/\+(?=.)/);
  const unknown = parts.find((name) => !keyFor(name));
  if (unknown !== undefined) return `press '${names}': ${adviceFor(unknown)}`;
  const isShifted = parts.slice(0, -1).some((name) => name.startsWith('Shift'));
  const keys = parts.flatMap((name) => keyFor(name, isShifted) ?? []);
  const held = keys.filter(({ key }) => MODIFIERS[key]);
  if (keys.slice(0, -1).some((key) => !held.includes(key)))
    return `press '${names}': name one key, such as Enter, ArrowLeft or a, after any of Shift+, Control+, Alt+ and Meta+`;
  /** @param {Key} key @param {boolean} isDown */
  const setModifier = (key, isDown) => {
    modifiers[MODIFIERS[key.key]] = isDown;
    sendKey(isDown ? 'keydown' : 'keyup', key);
  };
  for (const key of held) setModifier(key, true);
  if (held.length < keys.length) pressAndRelease(keys[held.length]);
  for (const key of held.reverse()) setModifier(key, false);
  return undefined;
}

/** Selects all of the focused field. */
function selectAll() {
  if (isTextField(target())) select(target(), 0, Infinity);
}

/** @param {Key} key */
function pressAndRelease(key) {
  fixUpForKey();
  const node = target();
  state.setPointing(false);
  activate();
  const isAllowed = sendKey('keydown', key);
  if (isAllowed) runDefaultAction(key);
  const isClickable = [...BUTTON_TYPES, 'checkbox', 'radio', 'summary'].includes(controlType(node));
  if (sendKey('keyup', key) && isAllowed && key.code === 'Space' && isClickable && target() === node)
    simulateClick(node, true);
}

module.exports = { insertText, pressKeys, selectAll, typeKey };
