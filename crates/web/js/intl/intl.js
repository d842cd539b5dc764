'use strict';
// The `Intl` object. Its properties are plain values from the start, so that programs can copy and replace them.

const { defineMembers } = require('./classes.js');
const { canonicalizeLocaleList } = require('./locales.js');

// In V8's order.
module.exports = defineMembers({}, 'Intl', {
  /** @param {unknown} locales */
  getCanonicalLocales(locales) {
    return canonicalizeLocaleList(locales);
  },
  NumberFormat: require('./number-format.js').NumberFormat,
  Collator: require('./collator.js').Collator,
  PluralRules: require('./plural-rules.js'),
  ListFormat: require('./list-format.js'),
});
