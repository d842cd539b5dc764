'use strict';
// Reads a program's options and property bags as plain data.

/** @typedef {'Duration' | 'Instant' | 'PlainDate' | 'PlainDateTime' | 'PlainMonthDay' | 'PlainTime' | 'PlainYearMonth' | 'ZonedDateTime'} Kind */
/** @typedef {{ kind: Kind, text?: string, numbers?: number[], nanoseconds?: string, fields?: Record<string, any> }} Operand */

const TIME = ['hour', 'minute', 'second', 'millisecond', 'microsecond', 'nanosecond'];
const YEAR_MONTH = ['era', 'eraYear', 'year', 'month', 'monthCode'];
const DATE = [...YEAR_MONTH, 'day'];
const UNITS = ['year', 'month', 'week', 'day', ...TIME].map((unit) => `${unit}s`);

/** @type {Record<Kind, string[]>} */
const FIELDS = {
  Duration: UNITS,
  Instant: [],
  PlainDate: DATE,
  PlainDateTime: [...DATE, ...TIME],
  PlainMonthDay: DATE,
  PlainTime: TIME,
  PlainYearMonth: YEAR_MONTH,
  ZonedDateTime: [...DATE, ...TIME, 'offset'],
};

/** @param {string} message */
const typeError = (message) => new TypeError(`Temporal error: ${message}`);
/** @param {string} message */
const rangeError = (message) => new RangeError(`Temporal error: ${message}`);

/** @param {any} given @param {boolean} [mustBeWhole] */
function toInteger(given, mustBeWhole) {
  const number = +given;
  if (!Number.isFinite(number) || (mustBeWhole && !Number.isInteger(number)))
    throw rangeError('Expected finite integer.');
  return Math.trunc(number) + 0;
}

/** @param {unknown} given @param {string} what */
function toText(given, what) {
  if (typeof given !== 'string') throw typeError(`${what} must be a string.`);
  return given;
}

/** In the order of the alphabet, as the standard reads them. @param {any} bag @param {string[]} names */
function readFields(bag, names) {
  if (Object(bag) !== bag) throw typeError('Argument must be an object or a string.');
  /** @type {Record<string, any>} */
  const fields = {};
  for (const name of names.toSorted()) {
    const value = bag[name];
    if (value === undefined) continue;
    fields[name] = /^(?:era|monthCode|offset)$/.test(name) ? `${value}` : toInteger(value, UNITS.includes(name));
    if ((name === 'month' || name === 'day') && fields[name] < 1) throw rangeError('Expected positive integer.');
  }
  if (Object.keys(fields).length === 0) throw typeError('Must specify at least one field.');
  return fields;
}

/** @param {any} given @param {string} names */
function readOptions(given, names) {
  if (given !== undefined && Object(given) !== given) throw typeError('Option must be object: options.');
  /** @type {Record<string, any>} */
  const options = {};
  for (const name of names.match(/\w+/g)?.sort() ?? []) {
    const value = given?.[name];
    if (value === undefined) continue;
    if (name === 'roundingIncrement') options[name] = toInteger(value);
    else if (name !== 'fractionalSecondDigits')
      options[name] = /^(?:relativeTo|timeZone)$/.test(name) ? value : `${value}`;
    else if (typeof value === 'number' && value >= 0 && value < 10) options[name] = Math.floor(value);
    else if (`${value}` !== 'auto') throw new RangeError('fractionalSecondDigits value is out of range.');
  }
  return options;
}

module.exports = { FIELDS, UNITS, rangeError, readFields, readOptions, toInteger, toText, typeError };
