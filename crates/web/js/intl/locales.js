'use strict';
// Lists of locales, and the choice of one: https://tc39.es/ecma402/#locale-and-parameter-negotiation

const native = require('./locales.native');
const { checkLocaleMatcher, coerceOptions } = require('./options.js');
const { findSlots } = require('./slots.js');

/** @param {unknown} locale A string, an `Intl.Locale`, or another object that converts to a tag. */
function canonicalTag(locale) {
  if (typeof locale !== 'string' && Object(locale) !== locale) {
    throw new TypeError('Language ID should be string or object.');
  }
  const text = findSlots(locale, 'Locale')?.tag ?? `${locale}`;
  // V8 takes these two as they stand.
  const tag = text === 'tw' || text === 'bh' ? text : native.canonicalize(text);
  if (tag === undefined) throw new RangeError(`Invalid language tag: ${text}`);
  return tag;
}

/**
 * @param {any} locales
 * @returns {string[]}
 */
function canonicalizeLocaleList(locales) {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError('Cannot convert undefined or null to object');
  if (typeof locales === 'string' || findSlots(locales, 'Locale')) return [canonicalTag(locales)];
  const list = Object(locales);
  const length = Math.trunc(+list.length);
  const tags = new Set();
  for (let index = 0; index < length; index++) {
    if (index in list) tags.add(canonicalTag(list[index]));
  }
  return [...tags];
}

/**
 * The keys of a canonical tag's Unicode extension. A key that stands alone has an empty value.
 * @param {string} tag
 * @returns {Map<string, string>}
 */
function keywordsOf(tag) {
  const keywords = new Map();
  const subtags = tag.split('-x-')[0].split('-u-')[1]?.split('-') ?? [];
  let key;
  for (const subtag of subtags) {
    if (subtag.length === 1) break;
    if (subtag.length === 2) keywords.set((key = subtag), '');
    else if (key) keywords.set(key, keywords.get(key) ? `${keywords.get(key)}-${subtag}` : subtag);
  }
  return keywords;
}

/**
 * @typedef {object} Key A Unicode extension key that a class heeds.
 * @property {string | undefined} option The value of the option that overrides it.
 * @property {(value: string, dataLocale: string) => boolean} isSupported
 */

/**
 * Chooses the first of the requested locales that the class has, or else the default.
 * @param {string} className
 * @param {string[]} requested From `canonicalizeLocaleList`.
 * @param {Record<string, Key>} [keys]
 * @returns {{ locale: string, dataLocale: string, values: Record<string, string | undefined> }} `locale` is for
 *   `resolvedOptions`, and `dataLocale` for natives. A key has no value where the locale's default applies.
 */
function resolveLocale(className, requested, keys = {}) {
  let tag = requested.find((each) => native.bestAvailable(className, each));
  const base = tag ? native.bestAvailable(className, tag) : (tag = native.defaultLocale()).split('-u-')[0];
  const keywords = keywordsOf(tag);
  const isPosix = keywords.get('va') === 'posix';
  const dataLocale = isPosix && base === 'en-US' ? 'en-US-POSIX' : /** @type {string} */ (base);
  const kept = isPosix ? ['-va-posix'] : [];
  /** @type {Record<string, string | undefined>} */
  const values = Object.create(null);
  for (const key of Object.keys(keys)) {
    const { option, isSupported } = keys[key];
    const stated = keywords.get(key) === '' ? 'true' : keywords.get(key);
    const fromTag = stated !== undefined && isSupported(stated, dataLocale) ? stated : undefined;
    const value = (values[key] = option !== undefined && isSupported(option, dataLocale) ? option : fromTag);
    if (value !== undefined && value === fromTag) kept.push(value === 'true' ? `-${key}` : `-${key}-${value}`);
  }
  return { locale: kept.length > 0 ? `${base}-u${kept.sort().join('')}` : `${base}`, dataLocale, values };
}

/**
 * The key `nu`, for `resolveLocale`.
 * @param {string | undefined} option
 * @returns {Key}
 */
function numberingSystemKey(option) {
  return { option, isSupported: native.isNumberingSystem };
}

/**
 * @param {string} className
 * @param {unknown} locales
 * @param {unknown} options
 */
function supportedLocales(className, locales, options) {
  const method = `Intl.${className}.supportedLocalesOf`;
  const requested = canonicalizeLocaleList(locales);
  checkLocaleMatcher(coerceOptions(options, method), method);
  return requested.filter((tag) => native.bestAvailable(className, tag));
}

module.exports = {
  canonicalTag,
  canonicalizeLocaleList,
  defaultNumberingSystem: native.defaultNumberingSystem,
  keywordsOf,
  numberingSystemKey,
  resolveLocale,
  supportedLocales,
};
