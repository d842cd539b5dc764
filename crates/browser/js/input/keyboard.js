'use strict';
// A US keyboard, in Chromium's order of events. Each event goes to whatever has the focus at that moment.

const { checkpoint } = require('#web/runtime.native');
const { fixUpForKey } = require('../controls/focus.js');
const { activate } = require('../events/user-activation.js');
const { bodyOf } = require('../nodes/document.js');
const { requireFor, windowsInOrder } = require('../tree/page.js');
const state = require('../tree/state.native');
const { kindOf } = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { MODIFIERS, adviceFor, keyFor } = require('./keys.js');

/** @import { Key } from './keys.js' */

/** @type {Record<string, boolean>} The modifiers that are down, by the name of their field. */
const modifiers = {};

/** The focused element, or the body of the focused document. */
function target() {
  const focused = state.focused();
  const inner =
    focused &&
    kindOf(focused) === 'iframe' &&
    windowsInOrder().find(({ frameElement }) => frameElement === focused)?.document;
  if (focused && !inner && !state.isDisabled(focused)) return focused;
  return bodyOf(inner || PAGE) || inner || PAGE;
}

/** @returns {typeof import('./key-events.js')} as the window with the focus has it */
const focusedWindow = () => requireFor(target(), 'browser/input/key-events.js');

/** @param {string} type @param {Key & { charCode?: number }} key */
const sendKey = (type, key) => focusedWindow().sendKey(target(), type, { ...modifiers, ...key });

/** @param {string} text Puts it in place of the selection of the focused field or editing host, as one input. */
function insertText(text) {
  focusedWindow().insertText(target(), text);
}

/** Selects all of the focused field or editing host. */
function selectAll() {
  focusedWindow().selectContent(target());
}

/** @param {Key} key What it does once its `keydown` has not been cancelled. */
function runDefaultAction(key) {
  const held = ['Control', 'Alt', 'Meta', 'Shift'].filter((name) => modifiers[MODIFIERS[name]]);
  const isShortcut = held.some((name) => name !== 'Shift');
  const chord = [...held, isShortcut && key.key.length === 1 ? key.key.toUpperCase() : key.key].join('+');
  if (isShortcut || (key.key.length > 1 && key.key !== 'Enter')) return focusedWindow().runKeyDown(target(), chord);
  const charCode = key.key === 'Enter' ? key.keyCode : key.key.charCodeAt(0);
  if (sendKey('keypress', { ...key, keyCode: charCode, charCode }))
    focusedWindow().runKeyPress(target(), key.key, !!modifiers.shiftKey);
}

/** @param {Key} key */
function pressAndRelease(key) {
  fixUpForKey();
  const node = target();
  state.setPointing(false);
  activate();
  const isAllowed = sendKey('keydown', key);
  if (isAllowed) runDefaultAction(key);
  // In Chromium the release is another task, so observers hear of an edit before it.
  checkpoint();
  if (sendKey('keyup', key) && isAllowed && key.key === ' ' && target() === node) focusedWindow().releaseSpace(node);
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

module.exports = { insertText, pressKeys, selectAll, typeKey };
