'use strict';
// `Intl.NumberFormat`, and `toLocaleString` of numbers and BigInts.

const { defineClass, unwrap } = require('./classes.js');
const { compactDisplayOption, digitOptions, notationOption, shownPriority } = require('./digit-options.js');
const { canonicalizeLocaleList, defaultNumberingSystem, numberingSystemKey, resolveLocale } = require('./locales.js');
const native = require('./numbers.native');
const {
  WIDTHS,
  checkLocaleMatcher,
  coerceOptions,
  definedOptions,
  keyOf,
  outOfRange,
  stringOption,
  typeOption,
} = require('./options.js');
const { cached } = require('./cache.js');
const { describe, slotsOf } = require('./slots.js');
const { apply } = require('../intrinsics.js');

/** @typedef {import('./options.js').Options} Options */
/** @typedef {{ key: string, resolved: Options, format?: (value: unknown) => string }} Slots */

const { [Symbol.toPrimitive]: ordinaryToPrimitive } = Date.prototype;
const { valueOf: numberValue } = Number.prototype;
const { valueOf: bigIntValue } = BigInt.prototype;

const OPTION_NAMES =
  `localeMatcher numberingSystem style currency currencyDisplay currencySign unit unitDisplay notation
  minimumIntegerDigits minimumFractionDigits maximumFractionDigits minimumSignificantDigits maximumSignificantDigits
  roundingIncrement roundingMode roundingPriority trailingZeroDisplay compactDisplay useGrouping signDisplay`.split(
    /\s+/,
  );
const STYLES = ['decimal', 'percent', 'currency', 'unit'];
const CURRENCY_DISPLAYS = ['code', 'symbol', 'narrowSymbol', 'name'];
const CURRENCY_SIGNS = ['standard', 'accounting'];
const SIGN_DISPLAYS = ['auto', 'never', 'always', 'exceptZero', 'negative'];
const UNITS = new Set(native.units());

/** @param {string} unit */
function isUnit(unit) {
  const halves = unit.split('-per-');
  return halves.length <= 2 && halves.every((half) => UNITS.has(half));
}

/**
 * https://tc39.es/ecma402/#sec-setnumberformatunitoptions
 * @param {Options} options
 * @param {string} method
 */
function styleOptions(options, method) {
  const style = stringOption(options, 'style', STYLES, method, 'decimal');
  const currency = stringOption(options, 'currency', undefined, method);
  if (currency === undefined) {
    if (style === 'currency') throw new TypeError('Currency code is required with currency style.');
  } else if (!/^[a-z]{3}$/i.test(currency)) throw new RangeError(`Invalid currency code : ${currency}`);
  const currencyDisplay = stringOption(options, 'currencyDisplay', CURRENCY_DISPLAYS, method, 'symbol');
  const currencySign = stringOption(options, 'currencySign', CURRENCY_SIGNS, method, 'standard');
  const unit = stringOption(options, 'unit', undefined, method);
  if (unit === undefined) {
    if (style === 'unit') throw new TypeError(`Invalid unit argument for ${method}() ''`);
  } else if (!isUnit(unit)) throw new RangeError(`Invalid unit argument for ${method}() '${unit}'`);
  const unitDisplay = stringOption(options, 'unitDisplay', WIDTHS, method, 'short');
  if (style === 'currency') return { style, currency: currency?.toUpperCase(), currencyDisplay, currencySign };
  return style === 'unit' ? { style, unit, unitDisplay } : { style };
}

/**
 * @param {Options} options
 * @param {string} notation
 * @param {string} method
 */
function groupingOption(options, notation, method) {
  const given = options.useGrouping;
  if (given === true) return 'always';
  if (given !== undefined && !given) return false;
  const value = `${given ?? true}`;
  if (value === 'true' || value === 'false') return notation === 'compact' ? 'min2' : 'auto';
  if (value !== 'min2' && value !== 'auto' && value !== 'always') throw outOfRange(value, 'useGrouping', method);
  return value;
}

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 * @returns {Slots}
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = coerceOptions(givenOptions, method);
  checkLocaleMatcher(options, method);
  const nu = numberingSystemKey(typeOption(options, 'numberingSystem', method));
  const { locale, dataLocale, values } = resolveLocale('NumberFormat', requested, { nu });
  const style = styleOptions(options, method);
  const notation = notationOption(options, method);
  const fixed = style.currency && notation === 'standard' ? native.currencyDigits(style.currency) : undefined;
  const most = fixed ?? (style.style === 'percent' ? 0 : 3);
  const { digits, rounding } = digitOptions(options, [fixed ?? 0, most], notation, method);
  const compactDisplay = compactDisplayOption(options, notation, method);
  const resolved = {
    locale,
    numberingSystem: values.nu ?? defaultNumberingSystem(dataLocale),
    ...style,
    ...digits,
    useGrouping: groupingOption(options, notation, method),
    notation,
    compactDisplay,
    signDisplay: stringOption(options, 'signDisplay', SIGN_DISPLAYS, method, 'auto'),
    ...rounding,
  };
  // ICU has no accounting format without a sign.
  if (resolved.currencySign && resolved.signDisplay === 'never') resolved.currencySign = 'standard';
  const key = keyOf({ ...resolved, locale: dataLocale, useGrouping: resolved.useGrouping || 'never' });
  resolved.roundingPriority = shownPriority(rounding);
  return { key, resolved };
}

/**
 * https://tc39.es/ecma402/#sec-tointlmathematicalvalue
 * @param {any} given
 * @returns {number | string} A string has all the digits of a decimal number.
 */
function toMathematicalValue(given) {
  if (typeof given === 'number') return given;
  const value = Object(given) === given ? toPrimitive(given) : given;
  if (typeof value === 'bigint') return `${value}`;
  const number = +value;
  if (typeof value !== 'string' || !Number.isFinite(number)) return number;
  const literal = value.trim();
  return /^0[box]|^$/i.test(literal) ? `${BigInt(literal)}` : literal;
}

/**
 * ToPrimitive with the hint 'number'. No operator will do, since each would also convert a string result.
 * @param {any} object
 */
function toPrimitive(object) {
  const convert = object[Symbol.toPrimitive];
  if (convert === undefined || convert === null) return apply(ordinaryToPrimitive, object, ['number']);
  const value = apply(convert, object, ['number']);
  if (Object(value) === value) throw new TypeError('Cannot convert object to primitive value');
  return value;
}

/**
 * @param {Slots} slots
 * @param {unknown} start
 * @param {unknown} end
 */
function rangeParts({ key }, start, end) {
  if (start === undefined) throw new TypeError('Invalid start : undefined');
  if (end === undefined) throw new TypeError('Invalid end : undefined');
  const [first, second] = [toMathematicalValue(start), toMathematicalValue(end)];
  if (Number.isNaN(first)) throw new RangeError(`Invalid start : ${describe(start)}`);
  if (Number.isNaN(second)) throw new RangeError(`Invalid end : ${describe(end)}`);
  return native.formatRangeToParts(key, first, second);
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @returns {Slots}
 */
const slots = (receiver, name) => slotsOf(receiver, 'NumberFormat', `Intl.NumberFormat.prototype.${name}`);

/** @type {Function} */
const NumberFormat = defineClass({
  name: 'NumberFormat',
  withoutNew: 'chains',
  initialize,
  members: {
    resolvedOptions() {
      return definedOptions(
        unwrap(this, NumberFormat, 'NumberFormat', 'Intl.NumberFormat.prototype.resolvedOptions').resolved,
      );
    },
    /** @param {unknown} value */
    formatToParts(value) {
      const parts = native.formatToParts(slots(this, 'formatToParts').key, toMathematicalValue(value));
      return parts.map(([type, value]) => ({ type, value }));
    },
    get format() {
      /** @type {Slots} */
      const own = unwrap(this, NumberFormat, 'NumberFormat', 'get Intl.NumberFormat.prototype.format');
      return (own.format ??= (value) => native.format(own.key, toMathematicalValue(value)));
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

const keyFor = cached(OPTION_NAMES, (locales, options, method) => initialize(locales, options, method).key);

/**
 * @param {'Number' | 'BigInt'} type
 * @param {any} receiver
 * @param {unknown} locales
 * @param {unknown} options
 */
function toLocaleString(type, receiver, locales, options) {
  const method = type === 'Number' ? 'Number.prototype.toLocaleString' : 'BigInt.prototype.toLocaleString';
  let value;
  try {
    value = type === 'Number' ? apply(numberValue, receiver, []) : `${apply(bigIntValue, receiver, [])}`;
  } catch {
    throw new TypeError(`${method} requires that 'this' be a ${type}`);
  }
  return native.format(keyFor(locales, options, method), value);
}

module.exports = { NumberFormat, toLocaleString };
