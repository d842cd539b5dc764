'use strict';
// Reads the options of a date format: https://tc39.es/ecma402/#sec-createdatetimeformat

const native = require('./dates.native');
const { canonicalizeLocaleList, defaultNumberingSystem, numberingSystemKey, resolveLocale } = require('./locales.js');
const options = require('./options.js');

/**
 * @typedef {object} DateFormat
 * @property {string} key
 * @property {string | undefined} zone Undefined for local time.
 * @property {string} locale
 * @property {string} numberingSystem
 * @property {boolean} hasHour
 * @property {string | undefined} dateStyle
 * @property {string | undefined} timeStyle
 */

/** @type {Record<string, string>} */
const HOUR_LETTERS = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };
const HOUR_CYCLES = Object.keys(HOUR_LETTERS);
const STYLES = ['full', 'long', 'medium', 'short'];

/**
 * The pattern letters that each value of an option stands for.
 * @type {Record<string, Record<string, string>>}
 */
const COMPONENTS = {
  weekday: { narrow: 'EEEEE', long: 'EEEE', short: 'E' },
  era: { narrow: 'GGGGG', long: 'GGGG', short: 'GGG' },
  year: { '2-digit': 'yy', numeric: 'y' },
  month: { narrow: 'MMMMM', long: 'MMMM', short: 'MMM', '2-digit': 'MM', numeric: 'M' },
  day: { '2-digit': 'dd', numeric: 'd' },
  dayPeriod: { narrow: 'BBBBB', long: 'BBBB', short: 'B' },
  hour: { '2-digit': 'jj', numeric: 'j' },
  minute: { '2-digit': 'mm', numeric: 'm' },
  second: { '2-digit': 'ss', numeric: 's' },
  fractionalSecondDigits: { 3: 'SSS', 2: 'SS', 1: 'S' },
  timeZoneName: {
    long: 'zzzz',
    short: 'z',
    longOffset: 'OOOO',
    shortOffset: 'O',
    longGeneric: 'vvvv',
    shortGeneric: 'v',
  },
};

/** In the order in which they are read. */
const OPTION_NAMES = [
  ...'localeMatcher calendar numberingSystem hour12 hourCycle timeZone'.split(' '),
  ...Object.keys(COMPONENTS),
  ...'formatMatcher dateStyle timeStyle'.split(' '),
];

/**
 * @param {options.Options} given
 * @param {string} method
 */
function readSkeleton(given, method) {
  let skeleton = '';
  for (const [name, letters] of Object.entries(COMPONENTS)) {
    const value =
      name === 'fractionalSecondDigits'
        ? options.numberOption(given[name], name, 1, 3)
        : options.stringOption(given, name, Object.keys(letters), method);
    if (value !== undefined) skeleton += letters[value];
  }
  return skeleton;
}

/**
 * Adds the fields that `method` shows when none of its own kind is asked for.
 * @param {string} skeleton
 * @param {string} method
 */
function withDefaults(skeleton, method) {
  const has = (/** @type {string} */ letters) => [...letters].some((letter) => skeleton.includes(letter));
  const [hasDate, hasTime] = [has('EyMd'), has('BjmsS')];
  if (method.endsWith('toLocaleDateString')) return hasDate ? skeleton : `${skeleton}yMd`;
  if (method.endsWith('toLocaleTimeString')) return hasTime ? skeleton : `${skeleton}jms`;
  return hasDate || hasTime ? skeleton : `${skeleton}yMd${method.endsWith('toLocaleString') ? 'jms' : ''}`;
}

/**
 * @param {options.Options} given
 * @param {string} method
 */
function readZone(given, method) {
  const name = options.stringOption(given, 'timeZone', undefined, method);
  const zone = name === undefined ? undefined : native.canonicalZone(name);
  if (name !== undefined && zone === undefined) throw new RangeError(`Invalid time zone specified: ${name}`);
  return zone;
}

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method The constructor, or one of a date's methods.
 * @returns {DateFormat}
 */
function readDateFormat(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const given = options.coerceOptions(givenOptions, method);
  options.checkLocaleMatcher(given, method);
  const ca = { option: options.typeOption(given, 'calendar', method), isSupported: native.isCalendar };
  const nu = numberingSystemKey(options.typeOption(given, 'numberingSystem', method));
  const hour12 = options.booleanOption(given, 'hour12');
  const hourCycle = options.stringOption(given, 'hourCycle', HOUR_CYCLES, method);
  const hc = { option: undefined, isSupported: (/** @type {string} */ value) => HOUR_CYCLES.includes(value) };
  const { locale, dataLocale, values } = resolveLocale('DateTimeFormat', requested, { ca, hc, nu });
  const zone = readZone(given, method);
  const asked = readSkeleton(given, method);
  options.stringOption(given, 'formatMatcher', ['best fit', 'basic'], method);
  const dateStyle = options.stringOption(given, 'dateStyle', STYLES, method);
  const timeStyle = options.stringOption(given, 'timeStyle', STYLES, method);
  if ((dateStyle || timeStyle) && asked) throw new TypeError('Invalid option : option');
  if (timeStyle && method.endsWith('toLocaleDateString')) throw new TypeError('Invalid option : timeStyle');
  if (dateStyle && method.endsWith('toLocaleTimeString')) throw new TypeError('Invalid option : dateStyle');

  const numberingSystem = values.nu ?? defaultNumberingSystem(dataLocale);
  const hasHour = timeStyle !== undefined || asked.includes('j');
  const key = options.keyOf({
    locale: dataLocale,
    calendar: values.ca,
    numberingSystem,
    hour: hourCycle && HOUR_LETTERS[hourCycle],
    hourInTag: values.hc && HOUR_LETTERS[values.hc],
    hour12,
    hasHour,
    skeleton: withDefaults(asked, method),
    dateStyle,
    timeStyle,
  });
  const overridesTag = values.hc && (hour12 !== undefined || hourCycle !== undefined);
  const keepsTag = !overridesTag || (hasHour && native.resolve(key)[1] === HOUR_LETTERS[`${values.hc}`]);
  const shown = keepsTag ? locale : locale.replace(`-hc-${values.hc}`, '').replace(/-u$/, '');
  return { key, zone, locale: shown, numberingSystem, hasHour, dateStyle, timeStyle };
}

/**
 * The options that a pattern stands for. V8 looks for their letters in all of its text, even in what is quoted.
 * @param {string} pattern
 */
function componentsOf(pattern) {
  /** @type {Record<string, string[]>} */
  const variants = { weekday: ['c'], month: ['L'], dayPeriod: ['b'], hour: ['H', 'h', 'k', 'K'] };
  /** @type {options.Options} */
  const components = {};
  for (const [name, values] of Object.entries(COMPONENTS)) {
    const spellings = Object.entries(values);
    const others = (variants[name] ?? []).flatMap((letter) =>
      spellings.map(([value, letters]) => [value, letter.repeat(letters === 'E' ? 3 : letters.length)]),
    );
    const all = name === 'hour' ? others : [...spellings, ...others];
    const found = all.filter(([, letters]) => pattern.includes(letters));
    if (found.length > 0)
      components[name] = name === 'fractionalSecondDigits' ? pattern.split('S').length - 1 : found[0][0];
  }
  return components;
}

module.exports = { HOUR_LETTERS, OPTION_NAMES, componentsOf, readDateFormat };
