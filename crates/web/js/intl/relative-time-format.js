'use strict';
// `Intl.RelativeTimeFormat`.

const { defineClass } = require('./classes.js');
const { formatRelativeToParts } = require('./dates.native');
const { canonicalizeLocaleList, defaultNumberingSystem, numberingSystemKey, resolveLocale } = require('./locales.js');
const { WIDTHS, checkLocaleMatcher, coerceOptions, keyOf, stringOption, typeOption } = require('./options.js');
const { slotsOf } = require('./slots.js');

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'];

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = coerceOptions(givenOptions, method);
  checkLocaleMatcher(options, method);
  const nu = numberingSystemKey(typeOption(options, 'numberingSystem', method));
  const { locale, dataLocale, values } = resolveLocale('RelativeTimeFormat', requested, { nu });
  const style = stringOption(options, 'style', WIDTHS, method, 'long');
  const numeric = stringOption(options, 'numeric', ['always', 'auto'], method, 'always');
  const resolved = { locale, style, numeric, numberingSystem: values.nu ?? defaultNumberingSystem(dataLocale) };
  return { key: keyOf({ ...resolved, locale: dataLocale }), resolved };
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @param {any} givenValue
 * @param {unknown} givenUnit
 */
function toParts(receiver, name, givenValue, givenUnit) {
  const method = `Intl.RelativeTimeFormat.prototype.${name}`;
  const { key } = slotsOf(receiver, 'RelativeTimeFormat', method);
  const [value, word] = [+givenValue, `${givenUnit}`];
  if (!Number.isFinite(value)) throw new RangeError(`Value need to be finite number for ${method}()`);
  const unit = word.endsWith('s') ? word.slice(0, -1) : word;
  if (!UNITS.includes(unit)) throw new RangeError(`Invalid unit argument for ${method}() '${word}'`);
  const parts = formatRelativeToParts(key, value, unit);
  return parts.map(([type, value]) => (type === 'literal' ? { type, value } : { type, value, unit }));
}

module.exports = defineClass({
  name: 'RelativeTimeFormat',
  initialize,
  members: {
    resolvedOptions() {
      return { ...slotsOf(this, 'RelativeTimeFormat', 'Intl.RelativeTimeFormat.prototype.resolvedOptions').resolved };
    },
    /**
     * @param {unknown} value
     * @param {unknown} unit
     */
    format(value, unit) {
      return toParts(this, 'format', value, unit).reduce((text, part) => text + part.value, '');
    },
    /**
     * @param {unknown} value
     * @param {unknown} unit
     */
    formatToParts(value, unit) {
      return toParts(this, 'formatToParts', value, unit);
    },
  },
});
