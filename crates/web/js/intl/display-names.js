'use strict';
// `Intl.DisplayNames`.

const { defineClass } = require('./classes.js');
const { canonicalizeLocaleList, resolveLocale } = require('./locales.js');
const { canonicalize } = require('./locales.native');
const { TYPE, WIDTHS, checkLocaleMatcher, keyOf, requireOptions, stringOption } = require('./options.js');
const { slotsOf } = require('./slots.js');
const { displayName } = require('./text.native');

/**
 * The form of each type's codes.
 * @type {Record<string, RegExp>}
 */
const CODES = {
  language: /^(?:[a-z]{2,3}|[a-z]{5,8})(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?(?:-[a-z\d]{5,8}|-\d[a-z\d]{3})*$/i,
  region: /^(?:[a-z]{2}|\d{3})$/i,
  script: /^[a-z]{4}$/i,
  currency: /^[a-z]{3}$/i,
  calendar: TYPE,
  dateTimeField: /^(?:era|year|quarter|month|weekOfYear|weekday|day|dayPeriod|hour|minute|second|timeZoneName)$/,
};

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = requireOptions(givenOptions);
  checkLocaleMatcher(options, method);
  const { locale, dataLocale } = resolveLocale('DisplayNames', requested);
  const style = stringOption(options, 'style', WIDTHS, method, 'long');
  const type = stringOption(options, 'type', Object.keys(CODES), method);
  if (type === undefined) throw new TypeError('invalid_argument');
  const fallback = stringOption(options, 'fallback', ['code', 'none'], method, 'code');
  const languageDisplay = stringOption(options, 'languageDisplay', ['dialect', 'standard'], method, 'dialect');
  const resolved = { locale, style, type, fallback, ...(type === 'language' && { languageDisplay }) };
  return { key: keyOf({ ...resolved, locale: dataLocale }), resolved };
}

module.exports = defineClass({
  name: 'DisplayNames',
  length: 2,
  initialize,
  members: {
    resolvedOptions() {
      return { ...slotsOf(this, 'DisplayNames', 'Intl.DisplayNames.prototype.resolvedOptions').resolved };
    },
    /** @param {unknown} given */
    of(given) {
      const { key, resolved } = slotsOf(this, 'DisplayNames', 'Intl.DisplayNames.prototype.of');
      const code = `${given}`;
      const canonical = resolved.type === 'language' ? canonicalize(code)?.replace('-u-va-', '-') : code;
      if (canonical === undefined || !CODES[resolved.type].test(code)) throw new RangeError('invalid_argument');
      return displayName(key, canonical);
    },
  },
});
