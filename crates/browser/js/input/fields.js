'use strict';
// The steps of a scenario that name a control, and use no mouse.

const { focus, isFocusable } = require('../controls/focus.js');
const { activate } = require('../events/user-activation.js');
const { describe, findActionable, findOptions } = require('../scenario/locators.js');
const { fireAt } = require('../tree/page.js');
const { idOf } = require('../tree/wrappers.js');
const { insertText, pressKeys, selectAll } = require('./keyboard.js');
const { scopeOfPage } = require('./targeting.js');

/**
 * @import { Element } from '../scenario/roles.js'
 * @import { Locator } from '../scenario/locators.js'
 * @typedef {[problem: string, mayPass: boolean]} Obstacle
 */

/** Their values are picked, and not typed. */
const PICKED = /^(color|date|datetime-local|month|range|time|week)$/;
const WITHOUT_TEXT = /^(button|checkbox|file|image|radio|reset|submit)$/;

/** A label stands for its control. @param {Locator} locator @param {string} verb @returns {Element | Obstacle} */
function findControl(locator, verb) {
  const found = findActionable(locator, scopeOfPage(), true);
  return typeof found === 'string' ? [`cannot ${verb}: ${found}`, true] : (found.control ?? found);
}

/** @param {Locator} locator @returns {Element | Obstacle} */
function findField(locator) {
  const field = findControl(locator, 'fill');
  if (Array.isArray(field)) return field;
  if (!field.isContentEditable && (!field.matches('input, textarea') || WITHOUT_TEXT.test(field.type)))
    return [
      `cannot fill: ${describe(locator)} is a <${field.localName}> that takes no text. Use "click" or "select"`,
      false,
    ];
  return field.readOnly ? [`cannot fill: ${describe(locator)} is read-only`, true] : field;
}

/** @param {Locator} locator @param {string[]} values @returns {{ list: Element, options: Element[] } | Obstacle} */
function findChoice(locator, values) {
  const list = findControl(locator, 'select');
  if (Array.isArray(list)) return /** @type {Obstacle} */ (list);
  if (list.localName !== 'select')
    return [`cannot select: ${describe(locator)} is a <${list.localName}>. Click it, and then its option`, false];
  const options = findOptions(list, values);
  return typeof options === 'string' ? [`cannot select in ${describe(locator)}: ${options}`, true] : { list, options };
}

/** @param {Locator} locator @returns {Element | Obstacle} */
function findFocusable(locator) {
  const found = findControl(locator, 'focus');
  return Array.isArray(found) || isFocusable(idOf(found))
    ? found
    : [`cannot focus: ${describe(locator)} does not take the focus`, true];
}

/** @param {number} control */
function fireChange(control) {
  fireAt(control, 'input', { bubbles: true, composed: true });
  fireAt(control, 'change', { bubbles: true });
}

/** @param {Locator} locator @param {string} text @returns {Obstacle | string | void} */
function fill(locator, text) {
  const field = findField(locator);
  if (Array.isArray(field)) return /** @type {Obstacle} */ (field);
  activate();
  focus(idOf(field));
  if (!PICKED.test(field.type)) {
    selectAll();
    return text ? void insertText(text) : pressKeys('Delete');
  }
  // A framework may have put a setter of its own on the element, to tell a script's changes from a user's.
  Reflect.set(Object.getPrototypeOf(field), 'value', text, field);
  if (field.value !== text) return `fill: an input of the type ${field.type} does not take ${JSON.stringify(text)}`;
  fireChange(idOf(field));
}

/** @param {Locator} locator @param {string[]} values @returns {Obstacle | void} */
function select(locator, values) {
  const found = findChoice(locator, values);
  if (Array.isArray(found)) return found;
  activate();
  found.list.selectedIndex = -1;
  for (const option of found.options) option.selected = true;
  fireChange(idOf(found.list));
}

/** @param {Locator} locator @returns {Obstacle | void} */
function focusOn(locator) {
  const found = findFocusable(locator);
  return Array.isArray(found) ? /** @type {Obstacle} */ (found) : focus(idOf(found));
}

module.exports = { fill, findChoice, findField, findFocusable, focusOn, select };
