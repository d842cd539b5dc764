'use strict';
// The `Intl` object. Its properties are plain values from the start, so that programs can copy and replace them.

const { defineMembers } = require('./classes.js');
const { calendars, numberingSystems, timeZones } = require('./information.native');
const { canonicalizeLocaleList } = require('./locales.js');
const { currencies, units } = require('./numbers.native');
const { collations } = require('./text.native');

/** @type {Record<string, () => string[]>} */
const SUPPORTED_VALUES = {
  calendar: calendars,
  collation: collations,
  currency: currencies,
  numberingSystem: numberingSystems,
  timeZone: timeZones,
  unit: units,
};

// In V8's order.
module.exports = defineMembers({}, 'Intl', {
  /** @param {unknown} locales */
  getCanonicalLocales(locales) {
    return canonicalizeLocaleList(locales);
  },
  /** @param {unknown} key */
  supportedValuesOf(key) {
    const name = `${key}`;
    if (!Object.hasOwn(SUPPORTED_VALUES, name)) throw new RangeError(`Invalid key : ${name}`);
    return SUPPORTED_VALUES[name]();
  },
  DateTimeFormat: require('./date-time-format.js').DateTimeFormat,
  NumberFormat: require('./number-format.js').NumberFormat,
  Collator: require('./collator.js').Collator,
  PluralRules: require('./plural-rules.js'),
  RelativeTimeFormat: require('./relative-time-format.js'),
  ListFormat: require('./list-format.js'),
  Locale: require('./locale.js'),
  DisplayNames: require('./display-names.js'),
  Segmenter: require('./segmenter.js'),
  DurationFormat: require('./duration-format.js'),
});
