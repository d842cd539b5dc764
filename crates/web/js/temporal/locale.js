'use strict';
// `toLocaleString` of dates and times, by way of a `Date`.

const { gettersOf, perform, wrap } = require('./values.js');

/** @import { Operand } from './arguments.js' */

const [DATE, TIME] = ['year month day', 'hour minute second'];
/** @type {Record<string, string>} */
const SHOWN = { PlainDate: DATE, PlainTime: TIME, PlainYearMonth: 'year month', PlainMonthDay: 'month day' };
const CHOICES = `${DATE} ${TIME} weekday dayPeriod fractionalSecondDigits dateStyle timeStyle`.split(' ');

/** A plain value is shown as if it were in UTC. @param {Operand} own @returns {number} */
function timeOf(own) {
  if (own.nanoseconds) return gettersOf(wrap(own)).epochMilliseconds;
  const text = own.kind === 'PlainTime' ? `1970-01-01T${own.text}` : own.text;
  return timeOf(perform('toZonedDateTime', { kind: 'PlainDateTime', text }, { options: { timeZone: 'UTC' } }));
}

/** @param {Operand} own @param {any} locales @param {any} [given] */
function toLocaleString(own, locales, given) {
  const zone = own.fields?.timeZone;
  if (zone && given?.timeZone !== undefined) throw new TypeError(`Invalid time zone specified: ${given.timeZone}`);
  const usual = (SHOWN[own.kind] ?? `${DATE} ${TIME}`).split(' ').map((name) => [name, 'numeric']);
  const hasChosen = CHOICES.some((name) => given?.[name] !== undefined);
  const defaults = !hasChosen && { ...Object.fromEntries(usual), timeZoneName: zone && 'short' };
  const timeZone = own.kind === 'Instant' ? given?.timeZone : (zone ?? 'UTC');
  return new Intl.DateTimeFormat(locales, { ...defaults, ...given, timeZone }).format(timeOf(own));
}

module.exports = { toLocaleString };
