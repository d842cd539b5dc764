'use strict';
// A locale method gets its locales and options anew at each call. Resolving them each time would take nearly all the
// time of a sort, so the results for the last few are kept.

const { canonicalizeLocaleList } = require('./locales.js');

const CACHE_SIZE = 8;

/**
 * @template Key
 * @param {string[]} names Of all the options that `resolve` reads, in its order.
 * @param {(locales: unknown, options: unknown, method: string) => Key} resolve Gives a formatter's key.
 * @returns {(locales: unknown, options: any, method: string) => Key}
 */
function cached(names, resolve) {
  /** @type {{ locale: unknown, values: unknown[], key: Key }[]} */
  const kept = [];
  /** @type {unknown[]} */
  const NO_VALUES = [];
  return (givenLocales, options, method) => {
    const locales = typeof givenLocales === 'object' ? canonicalizeLocaleList(givenLocales) : givenLocales;
    if (options === null || (Array.isArray(locales) && locales.length > 1)) return resolve(locales, options, method);
    const locale = Array.isArray(locales) ? locales[0] : locales;
    // The name and the value of each option that is given.
    const values = options === undefined ? NO_VALUES : [];
    for (let index = 0; options !== undefined && index < names.length; index++) {
      const value = options[names[index]];
      if (value !== undefined) values.push(names[index], value);
    }
    for (let index = 0; index < kept.length; index++) {
      const each = kept[index];
      if (each.locale === locale && (each.values === values || areEqual(each.values, values))) return each.key;
    }
    const copy = Object.create(null);
    for (let index = 0; index < values.length; index += 2)
      copy[/** @type {string} */ (values[index])] = values[index + 1];
    const key = resolve(locale, copy, method);
    // An object may convert to another value next time.
    if ([locale, ...values].every((value) => Object(value) !== value)) {
      if (kept.unshift({ locale, values, key }) > CACHE_SIZE) kept.pop();
    }
    return key;
  };
}

/**
 * @param {unknown[]} first
 * @param {unknown[]} second
 */
function areEqual(first, second) {
  let index = first.length;
  if (index !== second.length) return false;
  while (index > 0 && first[index - 1] === second[index - 1]) index--;
  return index === 0;
}

module.exports = { cached };
