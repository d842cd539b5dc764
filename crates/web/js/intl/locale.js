'use strict';
// `Intl.Locale`. All that one holds is its canonical tag.

const { defineClass } = require('./classes.js');
const { CASE_ORDERS } = require('./collator.js');
const native = require('./information.native');
const { keywordsOf } = require('./locales.js');
const { canonicalize } = require('./locales.native');
const { TYPE, booleanOption, coerceOptions, stringOption } = require('./options.js');
const { findSlots, slotsOf, withSlots } = require('./slots.js');
const { collations } = require('./text.native');

const HOUR_CYCLES = ['h11', 'h12', 'h23', 'h24'];
const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
const NO_TAG = "First argument to Intl.Locale constructor can't be empty or missing";

const incorrect = () => new RangeError('Incorrect locale information provided');

/**
 * @param {unknown} given
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(given, givenOptions, method) {
  if (typeof given !== 'string' && Object(given) !== given) throw new TypeError(NO_TAG);
  const text = findSlots(given, 'Locale')?.tag ?? `${given}`;
  const options = coerceOptions(givenOptions, method);
  if (text === '') throw new RangeError(NO_TAG);
  const canonical = canonicalize(text);
  if (canonical === undefined) throw incorrect();
  /**
   * @param {RegExp} form
   * @param {string | undefined} value
   */
  const check = (form, value) => {
    if (value !== undefined && !form.test(value)) throw incorrect();
    return value;
  };
  /** @type {(name: string, allowed?: string[]) => string | undefined} */
  const read = (name, allowed) => stringOption(options, name, allowed, 'locale');
  const language = check(/^(?:[a-z]{2,3}|[a-z]{5,8})$/i, read('language'));
  const script = check(/^[a-z]{4}$/i, read('script'));
  const region = check(/^(?:[a-z]{2}|\d{3})$/i, read('region'));
  const keywords = Object.entries({
    ca: check(TYPE, read('calendar')),
    co: check(TYPE, read('collation')),
    fw: check(
      TYPE,
      read('firstDayOfWeek')?.replace(/^[0-7]$/, (day) => DAYS[+day]),
    ),
    hc: read('hourCycle', HOUR_CYCLES),
    kf: read('caseFirst', CASE_ORDERS),
    kn: booleanOption(options, 'numeric')?.toString(),
    nu: check(TYPE, read('numberingSystem')),
  }).filter(([, value]) => value !== undefined);
  const tag = native.withOptions(canonical, [language, script, region], /** @type {[string, string][]} */ (keywords));
  if (tag === undefined) throw incorrect();
  return { tag };
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @returns {string}
 */
const tagOf = (receiver, name) => slotsOf(receiver, 'Locale', `Intl.Locale.prototype.${name}`).tag;

/** @param {string} tag */
const localeOf = (tag) => withSlots(Object.create(Locale.prototype), 'Locale', { tag });

/** @param {string} tag */
const baseNameOf = (tag) => tag.split(/-.-/)[0];

/** @param {string} tag */
const regionOf = (tag) => /-([A-Z]{2}|\d{3})(?:-|$)/.exec(baseNameOf(tag))?.[1];

/**
 * What the tag states under `key`, or else what its locale prefers.
 * @param {string} tag
 * @param {string} key
 * @param {(tag: string) => string[]} preferred
 */
function statedOr(tag, key, preferred) {
  const stated = keywordsOf(tag).get(key);
  return stated ? [stated] : preferred(tag);
}

/** @type {Function} */
const Locale = defineClass({
  name: 'Locale',
  length: 1,
  initialize,
  members: {
    toString() {
      return tagOf(this, 'toString');
    },
    maximize() {
      return localeOf(native.maximize(tagOf(this, 'maximize')));
    },
    minimize() {
      return localeOf(native.minimize(tagOf(this, 'minimize')));
    },
    get language() {
      return tagOf(this, 'language').split('-')[0];
    },
    get script() {
      return /-([A-Z][a-z]{3})/.exec(tagOf(this, 'script'))?.[1];
    },
    get region() {
      return regionOf(tagOf(this, 'region'));
    },
    get baseName() {
      return baseNameOf(tagOf(this, 'baseName'));
    },
    get calendar() {
      return keywordsOf(tagOf(this, 'calendar')).get('ca');
    },
    get caseFirst() {
      return keywordsOf(tagOf(this, 'caseFirst')).get('kf');
    },
    get collation() {
      return keywordsOf(tagOf(this, 'collation')).get('co');
    },
    get firstDayOfWeek() {
      return keywordsOf(tagOf(this, 'firstDayOfWeek')).get('fw');
    },
    get hourCycle() {
      return keywordsOf(tagOf(this, 'hourCycle')).get('hc');
    },
    get numeric() {
      return keywordsOf(tagOf(this, 'numeric')).get('kn') === '';
    },
    get numberingSystem() {
      return keywordsOf(tagOf(this, 'numberingSystem')).get('nu');
    },
    getCalendars() {
      return statedOr(tagOf(this, 'getCalendars'), 'ca', native.calendars);
    },
    getCollations() {
      return statedOr(tagOf(this, 'getCollations'), 'co', collations);
    },
    getHourCycles() {
      return statedOr(tagOf(this, 'getHourCycles'), 'hc', (tag) => [native.hourCycle(tag)]);
    },
    getNumberingSystems() {
      return statedOr(tagOf(this, 'getNumberingSystems'), 'nu', (tag) => [native.numberingSystem(tag)]);
    },
    getTimeZones() {
      const region = regionOf(tagOf(this, 'getTimeZones'));
      return region && native.timeZones(region);
    },
    getTextInfo() {
      return { direction: native.isRightToLeft(tagOf(this, 'getTextInfo')) ? 'rtl' : 'ltr' };
    },
    getWeekInfo() {
      const tag = tagOf(this, 'getWeekInfo');
      const [usual, start, end] = native.week(tag);
      const keywords = keywordsOf(tag);
      const stated = DAYS.lastIndexOf(keywords.get('fw') ?? (keywords.get('ca') === 'iso8601' ? 'mon' : ''));
      return { firstDay: stated > 0 ? stated : usual, weekend: start === end ? [start] : [start, end] };
    },
  },
});

module.exports = Locale;
