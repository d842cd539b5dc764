'use strict';
// The values of inputs, text areas and options: https://html.spec.whatwg.org/#dom-input-value

const { collapseWhitespace } = require('../base/idl.js');
const { dirtyValue } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { BUTTON_TYPES, controlType } = require('./kinds.js');

/** @type {Record<string, RegExp>} A value without the syntax of its input's type counts as empty. */
const VALUE_SYNTAX = {
  number: /^-?(?:\d+|\d*\.\d+)(?:e[-+]?\d+)?$/i,
  date: /^\d{4,}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/,
  month: /^\d{4,}-(?:0[1-9]|1[0-2])$/,
  week: /^\d{4,}-W(?:0[1-9]|[1-4]\d|5[0-3])$/,
  time: /^(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,3})?)?$/,
  'datetime-local': /^\d{4,}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?$/,
};

/**
 * Whether the control's value is simply its `value` attribute.
 * @param {string} type
 */
function valueIsAttribute(type) {
  return BUTTON_TYPES.includes(type) || ['hidden', 'image', 'checkbox', 'radio'].includes(type);
}

/**
 * The text that a field displays. A half-typed number is displayed, although the field's value is empty.
 * @param {number} field
 */
function rawValue(field) {
  return (
    dirtyValue(field) ??
    (tree.kindOf(field) === 'textarea' ? tree.text(field) : (tree.getAttribute(field, 'value') ?? ''))
  );
}

/** @param {number} control An input, a button or a text area. */
function valueOf(control) {
  const type = controlType(control);
  if (!valueIsAttribute(type)) return sanitize(control, rawValue(control));
  return tree.getAttribute(control, 'value') ?? (type === 'checkbox' || type === 'radio' ? 'on' : '');
}

/**
 * @param {number} field
 * @param {string} value
 */
function sanitize(field, value) {
  const type = controlType(field);
  if (type === 'textarea') return value.replace(/\r\n?/g, '\n');
  if (type === 'file') return '';
  if (type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000';
  if (type === 'range') return `${rangeValue(field, value)}`;
  if (Object.hasOwn(VALUE_SYNTAX, type)) return VALUE_SYNTAX[type].test(value) ? value : '';
  const line = value.replace(/[\r\n]/g, '');
  return type === 'email' || type === 'url' ? line.trim() : line;
}

/** @param {string | null} text */
function toNumber(text) {
  return VALUE_SYNTAX.number.test(text ?? '') ? Number(text) : null;
}

/**
 * @param {number} input
 * @returns {number | null} null for `any`
 */
function stepOf(input) {
  const text = tree.getAttribute(input, 'step');
  const step = toNumber(text) ?? 1;
  if (text?.toLowerCase() === 'any') return null;
  return step > 0 ? step : 1;
}

/**
 * @param {number} input
 * @param {string} value
 */
function rangeValue(input, value) {
  const min = toNumber(tree.getAttribute(input, 'min')) ?? 0;
  const max = Math.max(min, toNumber(tree.getAttribute(input, 'max')) ?? 100);
  const number = Math.max(min, Math.min(toNumber(value) ?? (min + max) / 2, max));
  const step = stepOf(input);
  if (step === null) return number;
  // Browsers step in decimal, where three steps of 0.1 make exactly 0.3.
  const after = (/** @type {number} */ steps) => Number((min + steps * step).toPrecision(15));
  const nearest = Math.round((number - min) / step);
  return after(nearest) > max ? after(nearest - 1) : after(nearest);
}

/** @param {number} option */
function optionValue(option) {
  return tree.getAttribute(option, 'value') ?? collapseWhitespace(tree.text(option));
}

module.exports = { optionValue, rawValue, sanitize, stepOf, toNumber, valueIsAttribute, valueOf };
