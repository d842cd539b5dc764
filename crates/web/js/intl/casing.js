'use strict';
// `toLocaleLowerCase` and `toLocaleUpperCase`.

const { apply } = require('../intrinsics.js');
const { canonicalTag } = require('./locales.js');
const { defaultLocale } = require('./locales.native');
const { findSlots } = require('./slots.js');
const native = require('./text.native');

const { toLowerCase, toUpperCase } = String.prototype;

/** The languages for which V8 applies rules of their own. */
const SPECIAL = ['az', 'el', 'lt', 'tr'];

/**
 * As in V8, the other locales of a list are not even checked.
 * @param {any} locales
 */
function firstLocale(locales) {
  if (locales === undefined) return defaultLocale();
  if (locales === null) throw new TypeError('Cannot convert undefined or null to object');
  if (typeof locales === 'string' || findSlots(locales, 'Locale')) return canonicalTag(locales);
  const list = Object(locales);
  const length = Math.trunc(+list.length);
  for (let index = 0; index < length; index++) if (index in list) return canonicalTag(list[index]);
  return defaultLocale();
}

/**
 * @param {'toLocaleLowerCase' | 'toLocaleUpperCase'} name
 * @param {unknown} receiver
 * @param {unknown} locales
 * @returns {string}
 */
function changeCase(name, receiver, locales) {
  if (receiver === undefined || receiver === null) {
    throw new TypeError(`String.prototype.${name} called on null or undefined`);
  }
  const text = `${receiver}`;
  const [language] = firstLocale(locales).split('-');
  const toUpper = name === 'toLocaleUpperCase';
  // Without an argument, V8 heeds the default locale only to lower the case of text beyond Latin-1.
  const heedsLocale =
    SPECIAL.includes(language) && (locales !== undefined || (!toUpper && /[\u0100-\uffff]/.test(text)));
  if (heedsLocale) return native.changeCase(text, language, toUpper);
  return apply(toUpper ? toUpperCase : toLowerCase, text, []);
}

module.exports = { changeCase };
