'use strict';
// `Intl.DateTimeFormat`, and the locale methods of dates.

const { defineClass, unwrap } = require('./classes.js');
const { HOUR_LETTERS, OPTION_NAMES, componentsOf, readDateFormat } = require('./date-time-options.js');
const native = require('./dates.native');
const { definedOptions } = require('./options.js');
const { cached } = require('./cache.js');
const { slotsOf } = require('./slots.js');
const { now, timeOrigin } = require('../runtime.native');

/** @typedef {import('./date-time-options.js').DateFormat} DateFormat */
/** @typedef {DateFormat & { zone: string, zoneName?: string, format?: (date: unknown) => string }} Slots */

const LATEST_TIME = 8.64e15;

/**
 * @param {unknown} locales
 * @param {unknown} options
 * @param {string} method
 * @returns {Slots}
 */
function initialize(locales, options, method) {
  const format = readDateFormat(locales, options, method);
  const [zone, zoneName] = format.zone === undefined ? native.localZone() : [format.zone, format.zone];
  return { ...format, zone, zoneName };
}

/** @param {any} date */
function toTime(date) {
  // A program's fake `Date.now` does not reach V8's `Intl`.
  const time = date === undefined ? timeOrigin() + now() : +date;
  if (!(Math.abs(time) <= LATEST_TIME)) throw new RangeError('Invalid time value');
  return time;
}

/**
 * @param {Slots} slots
 * @param {any} start
 * @param {any} end
 */
function rangeParts({ key, zone }, start, end) {
  if (start === undefined || end === undefined) throw new TypeError('Invalid time value');
  const [first, second] = [+start, +end];
  return native.formatRangeToParts(key, zone, toTime(first), toTime(second));
}

/** @param {Slots} slots */
function resolvedOptions({ key, locale, numberingSystem, zoneName, hasHour, dateStyle, timeStyle }) {
  const [calendar, hour, pattern] = native.resolve(key);
  const hourCycle = Object.keys(HOUR_LETTERS).find((cycle) => hasHour && HOUR_LETTERS[cycle] === hour);
  const hour12 = hourCycle && (hourCycle === 'h11' || hourCycle === 'h12');
  const fields = dateStyle || timeStyle ? { dateStyle, timeStyle } : componentsOf(pattern);
  return { locale, calendar, numberingSystem, timeZone: zoneName, ...definedOptions({ hourCycle, hour12, ...fields }) };
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @returns {Slots}
 */
const slots = (receiver, name) => slotsOf(receiver, 'DateTimeFormat', `Intl.DateTimeFormat.prototype.${name}`);

/** @type {Function} */
const DateTimeFormat = defineClass({
  name: 'DateTimeFormat',
  withoutNew: 'chains',
  initialize,
  members: {
    resolvedOptions() {
      const method = 'Intl.DateTimeFormat.prototype.resolvedOptions';
      return resolvedOptions(unwrap(this, DateTimeFormat, 'DateTimeFormat', method));
    },
    /** @param {unknown} date */
    formatToParts(date) {
      const { key, zone } = slots(this, 'formatToParts');
      return native.formatToParts(key, zone, toTime(date)).map(([type, value]) => ({ type, value }));
    },
    get format() {
      /** @type {Slots} */
      const own = unwrap(this, DateTimeFormat, 'DateTimeFormat', 'get Intl.DateTimeFormat.prototype.format');
      return (own.format ??= (date) => native.format(own.key, own.zone, toTime(date)));
    },
    /**
     * @param {unknown} start
     * @param {unknown} end
     */
    formatRange(start, end) {
      return rangeParts(slots(this, 'formatRange'), start, end).reduce((text, part) => text + part[1], '');
    },
    /**
     * @param {unknown} start
     * @param {unknown} end
     */
    formatRangeToParts(start, end) {
      const parts = rangeParts(slots(this, 'formatRangeToParts'), start, end);
      return parts.map(([type, value, source]) => ({ type, value, source }));
    },
  },
});

/**
 * One cache for each method, since each has its own defaults.
 * @type {Record<string, (locales: unknown, options: unknown, method: string) => DateFormat>}
 */
const formats = Object.create(null);

/**
 * @param {string} method Such as 'Date.prototype.toLocaleString'.
 * @param {number} time
 * @param {unknown} locales
 * @param {unknown} options
 */
function toLocaleString(method, time, locales, options) {
  if (Number.isNaN(time)) return 'Invalid Date';
  const { key, zone } = (formats[method] ??= cached(OPTION_NAMES, readDateFormat))(locales, options, method);
  return native.format(key, zone, time);
}

module.exports = { DateTimeFormat, toLocaleString };
