'use strict';
// `Intl.DurationFormat`: https://tc39.es/ecma402/#durationformat-objects

const { defineClass } = require('./classes.js');
const { timeSeparator } = require('./dates.native');
const { UNITS, nanosecondsFrom, toDuration } = require('./duration.js');
const { canonicalizeLocaleList, defaultNumberingSystem, numberingSystemKey, resolveLocale } = require('./locales.js');
const numbers = require('./numbers.native');
const options = require('./options.js');
const { describe, slotsOf } = require('./slots.js');
const { listLiterals } = require('./text.native');

/** @typedef {import('./duration.js').Duration} Duration */
/** @typedef {{ type: string, value: string, unit?: string }} Part */
/** @typedef {{ dataLocale: string, numberingSystem: string, separator: string, resolved: options.Options }} Slots */

const CLOCK_UNITS = ['hours', 'minutes', 'seconds'];
/** The power of ten by which each unit that can take smaller ones as its fraction exceeds a nanosecond. */
const EXPONENTS = new Map([
  ['seconds', 9],
  ['milliseconds', 6],
  ['microseconds', 3],
]);

/** @param {string | undefined} style */
const isNumeric = (style) => style === 'numeric' || style === '2-digit';

/**
 * https://tc39.es/ecma402/#sec-getdurationunitoptions
 * @param {options.Options} given
 * @param {string} unit
 * @param {string} baseStyle
 * @param {string | undefined} previous The style of the next larger unit.
 * @param {string} method
 */
function unitOptions(given, unit, baseStyle, previous, method) {
  const [isOfClock, isOfTime] = [CLOCK_UNITS.includes(unit), UNITS.indexOf(unit) >= UNITS.indexOf('hours')];
  const styles = [...options.WIDTHS, ...(isOfTime ? ['numeric'] : []), ...(isOfClock ? ['2-digit'] : [])];
  const stated = options.stringOption(given, unit, styles, method);
  const digital = isOfTime ? 'numeric' : 'short';
  const style = stated ?? (baseStyle === 'digital' ? digital : isNumeric(previous) ? 'numeric' : baseStyle);
  const isFraction = style === 'numeric' && !isOfClock;
  const isUsuallyShown = !isFraction && (stated !== undefined || (isOfClock && isNumeric(style)));
  const usual = isUsuallyShown ? 'always' : 'auto';
  const display = options.stringOption(given, `${unit}Display`, ['auto', 'always'], method, usual);
  if ((isFraction && display === 'always') || (isNumeric(previous) && !isNumeric(style))) {
    throw new RangeError(`Invalid object : ${describe(given)}`);
  }
  return { [unit]: isOfClock && isNumeric(previous) ? '2-digit' : style, [`${unit}Display`]: display };
}

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 * @returns {Slots}
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const given = options.requireOptions(givenOptions);
  options.checkLocaleMatcher(given, method);
  const nu = numberingSystemKey(options.typeOption(given, 'numberingSystem', method));
  const { locale, dataLocale, values } = resolveLocale('DurationFormat', requested, { nu });
  const style = options.stringOption(given, 'style', [...options.WIDTHS, 'digital'], method, 'short');
  /** @type {options.Options} */
  const resolved = { locale, numberingSystem: values.nu ?? defaultNumberingSystem(dataLocale), style };
  UNITS.forEach((unit, index) => {
    Object.assign(
      resolved,
      unitOptions(given, unit, style, index > 0 ? resolved[UNITS[index - 1]] : undefined, method),
    );
  });
  resolved.fractionalDigits = options.numberOption(given.fractionalDigits, 'fractionalDigits', 0, 9);
  // V8 takes the option `latn` for the locale's default.
  const isIgnored = values.nu === 'latn' && !locale.includes('-nu-');
  const numberingSystem = isIgnored ? defaultNumberingSystem(dataLocale) : resolved.numberingSystem;
  return { dataLocale, numberingSystem, separator: timeSeparator(dataLocale, numberingSystem), resolved };
}

/**
 * The units that are shown, each with its amount as a decimal literal without a sign.
 * @param {options.Options} resolved
 * @param {Duration} duration
 */
function shownAmounts(resolved, duration) {
  const last = UNITS.findIndex((unit, index) => EXPONENTS.has(unit) && resolved[UNITS[index + 1]] === 'numeric');
  const all = UNITS.slice(0, last < 0 ? undefined : last + 1).map((unit, index) => {
    const whole = index === last ? nanosecondsFrom(duration, unit) : BigInt(duration[unit]);
    const amount = `${whole < 0 ? -whole : whole}e-${index === last ? EXPONENTS.get(unit) : 0}`;
    return {
      unit,
      amount,
      hasFraction: index === last,
      isShown: whole !== 0n || resolved[`${unit}Display`] === 'always',
    };
  });
  const [hours, minutes, seconds] = all.slice(UNITS.indexOf('hours'));
  minutes.isShown ||= isNumeric(resolved.hours) && hours.isShown && seconds.isShown;
  return all.filter(({ isShown }) => isShown);
}

/**
 * One for each unit, but the units of a clock make one together.
 * @param {Slots} slots
 * @param {Duration} duration
 */
function toElements({ dataLocale, numberingSystem, separator, resolved }, duration) {
  const { fractionalDigits } = resolved;
  const fraction = { minimumFractionDigits: fractionalDigits ?? 0, maximumFractionDigits: fractionalDigits ?? 9 };
  const sign = UNITS.some((unit) => duration[unit] < 0) ? '-' : '';
  /** @type {Part[][]} */
  const elements = [];
  for (const { unit: plural, amount, hasFraction } of shownAmounts(resolved, duration)) {
    const [unit, style, last] = [plural.slice(0, -1), resolved[plural], elements.at(-1)];
    const form = isNumeric(style)
      ? { useGrouping: 'never', minimumIntegerDigits: style === '2-digit' ? 2 : 1 }
      : { style: 'unit', unit, unitDisplay: style };
    const format = {
      locale: dataLocale,
      numberingSystem,
      roundingMode: 'trunc',
      ...form,
      ...(hasFraction && fraction),
    };
    const written = numbers.formatToParts(options.keyOf(format), last ? amount : sign + amount);
    const parts = written.map(([type, value]) => ({ type, value, unit }));
    // V8 joins numeric seconds to whatever comes before them.
    const continuesClock = last && isNumeric(unit === 'minute' ? resolved.hours : unit === 'second' ? style : '');
    if (continuesClock) last.push({ type: 'literal', value: separator }, ...parts);
    else elements.push(parts);
  }
  return elements;
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @param {unknown} duration
 * @returns {Part[]}
 */
function toParts(receiver, name, duration) {
  /** @type {Slots} */
  const slots = slotsOf(receiver, 'DurationFormat', `Intl.DurationFormat.prototype.${name}`);
  const elements = toElements(slots, toDuration(duration));
  const style = slots.resolved.style === 'digital' ? 'short' : slots.resolved.style;
  const key = options.keyOf({ locale: slots.dataLocale, type: 'unit', style });
  const literals = listLiterals(key, elements.length, toText(elements.at(-1) ?? []));
  return literals.flatMap((value, index) => [
    ...(value ? [{ type: 'literal', value }] : []),
    ...(elements[index] ?? []),
  ]);
}

/** @param {Part[]} parts */
const toText = (parts) => parts.reduce((text, part) => text + part.value, '');

module.exports = defineClass({
  name: 'DurationFormat',
  initialize,
  members: {
    resolvedOptions() {
      const { resolved } = slotsOf(this, 'DurationFormat', 'Intl.DurationFormat.prototype.resolvedOptions');
      return options.definedOptions(resolved);
    },
    /** @param {unknown} duration */
    format(duration) {
      return toText(toParts(this, 'format', duration));
    },
    /** @param {unknown} duration */
    formatToParts(duration) {
      return toParts(this, 'formatToParts', duration);
    },
  },
});
