'use strict';
// What all of Temporal's objects are: an operand for the native, which computes everything else.

const native = require('../temporal.native');
const { FIELDS, UNITS, readFields, toText, typeError } = require('./arguments.js');

/** @import { Kind, Operand } from './arguments.js' */

const { parse, stringify } = JSON;

/** @type {Partial<Record<Kind, Function>>} */
const classes = {};
/** @type {WeakMap<object, { operand: Operand, getters?: Record<string, unknown> }>} */
const slots = new WeakMap();

/** @param {string} method @param {Operand} operand @param {object} [rest] @returns {any} */
const perform = (method, operand, rest) => parse(native.perform(stringify({ method, this: operand, ...rest })));

/** @param {Operand} operand @param {object} [object] @returns {any} */
function wrap(operand, object = Object.create(classes[operand.kind]?.prototype)) {
  slots.set(object, { operand });
  return object;
}

/** @param {any} value */
const operandOf = (value) => slots.get(value)?.operand;

/** @param {object} object @returns {Record<string, any>} */
function gettersOf(object) {
  const own = /** @type {NonNullable<ReturnType<typeof slots.get>>} */ (slots.get(object));
  const { numbers, nanoseconds } = own.operand;
  return (own.getters ??= Object.assign(
    Object.fromEntries(numbers?.map((number, index) => [UNITS[index], number]) ?? []),
    nanoseconds && { epochNanoseconds: BigInt(nanoseconds) },
    ...perform('getters', own.operand),
  ));
}

/** @param {any} given */
const toCalendar = (given) => (operandOf(given) && gettersOf(given).calendarId) || toText(given, 'Calendar');

/** @param {any} given */
const toZone = (given) => operandOf(given)?.fields?.timeZone ?? toText(given, 'Time zone');

/** As the standard's `ToTemporalDate` and its kin. @param {Kind} kind @param {any} given @returns {Operand} */
function toOperand(kind, given) {
  const own = operandOf(given);
  if (own?.kind === kind) return own;
  if (kind === 'Instant' && own?.nanoseconds) return { kind, nanoseconds: own.nanoseconds };
  if (typeof given === 'string' || (kind === 'Instant' && Object(given) === given)) return { kind, text: `${given}` };
  const fields = readFields(given, FIELDS[kind]);
  if (kind === 'Duration') return { kind, numbers: UNITS.map((unit) => fields[unit] ?? 0) };
  const calendar = own ? gettersOf(given).calendarId : given.calendar;
  if (kind !== 'PlainTime' && calendar !== undefined) fields.calendar = toCalendar(calendar);
  if (kind === 'ZonedDateTime') fields.timeZone = toZone(given.timeZone);
  return { kind, fields };
}

/** @param {any} given @returns {Operand | undefined} */
function toRelativeTo(given) {
  const isZoned = operandOf(given)?.kind === 'ZonedDateTime' || given?.timeZone !== undefined;
  return given === undefined ? undefined : toOperand(isZoned ? 'ZonedDateTime' : 'PlainDate', given);
}

/** The argument of `with`. @param {Kind} kind @param {any} given */
function toChanges(kind, given) {
  if (operandOf(given) || given?.calendar !== undefined || given?.timeZone !== undefined)
    throw typeError('Argument to with() must contain some date/time fields.');
  return readFields(given, FIELDS[kind]);
}

module.exports = {
  classes,
  gettersOf,
  operandOf,
  perform,
  toCalendar,
  toChanges,
  toOperand,
  toRelativeTo,
  toZone,
  wrap,
};
