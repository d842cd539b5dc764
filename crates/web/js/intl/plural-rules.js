'use strict';
// `Intl.PluralRules`.

const { defineClass } = require('./classes.js');
const { compactDisplayOption, digitOptions, notationOption, shownPriority } = require('./digit-options.js');
const { canonicalizeLocaleList, resolveLocale } = require('./locales.js');
const native = require('./numbers.native');
const { checkLocaleMatcher, coerceOptions, definedOptions, keyOf, stringOption } = require('./options.js');
const { describe, slotsOf } = require('./slots.js');

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = coerceOptions(givenOptions, method);
  checkLocaleMatcher(options, method);
  const type = stringOption(options, 'type', ['cardinal', 'ordinal'], method, 'cardinal');
  const notation = notationOption(options, method);
  const compactDisplay = compactDisplayOption(options, notation, method);
  const { digits, rounding } = digitOptions(options, [0, 3], notation, method);
  const { locale, dataLocale } = resolveLocale('PluralRules', requested);
  const key = keyOf({ locale: dataLocale, type, notation, compactDisplay, ...digits, ...rounding });
  // V8 shows only the significant digits where both kinds count.
  if (digits.maximumSignificantDigits) digits.minimumFractionDigits = digits.maximumFractionDigits = undefined;
  rounding.roundingPriority = shownPriority(rounding);
  return { key, first: { locale, type, notation, compactDisplay, ...digits }, last: rounding };
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @returns {ReturnType<typeof initialize>}
 */
const slots = (receiver, name) => slotsOf(receiver, 'PluralRules', `Intl.PluralRules.prototype.${name}`);

/** @param {any} value */
function toNumber(value) {
  if (typeof value === 'bigint') throw new TypeError('Cannot convert a BigInt value to a number');
  return +value;
}

module.exports = defineClass({
  name: 'PluralRules',
  initialize,
  members: {
    resolvedOptions() {
      const { key, first, last } = slots(this, 'resolvedOptions');
      return definedOptions({ ...first, pluralCategories: native.pluralCategories(key), ...last });
    },
    /** @param {unknown} value */
    select(value) {
      return native.select(slots(this, 'select').key, toNumber(value));
    },
    /**
     * @param {unknown} start
     * @param {unknown} end
     */
    selectRange(start, end) {
      const { key } = slots(this, 'selectRange');
      if (start === undefined) throw new TypeError('Invalid startRange : undefined');
      if (end === undefined) throw new TypeError('Invalid endRange : undefined');
      const [first, second] = [toNumber(start), toNumber(end)];
      if (Number.isNaN(first)) throw new RangeError(`Invalid startRange : ${describe(start)}`);
      if (Number.isNaN(second)) throw new RangeError(`Invalid endRange : ${describe(end)}`);
      return native.selectRange(key, first, second);
    },
  },
});
