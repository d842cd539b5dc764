'use strict';
// `Intl.ListFormat`.

const { defineClass } = require('./classes.js');
const { canonicalizeLocaleList, resolveLocale } = require('./locales.js');
const { WIDTHS, checkLocaleMatcher, keyOf, requireOptions, stringOption } = require('./options.js');
const { describe, slotsOf } = require('./slots.js');
const { listLiterals } = require('./text.native');

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = requireOptions(givenOptions);
  checkLocaleMatcher(options, method);
  const { locale, dataLocale } = resolveLocale('ListFormat', requested);
  const type = stringOption(options, 'type', ['conjunction', 'disjunction', 'unit'], method, 'conjunction');
  const style = stringOption(options, 'style', WIDTHS, method, 'long');
  return { key: keyOf({ locale: dataLocale, type, style }), resolved: { locale, type, style } };
}

/**
 * @param {any} iterable
 * @returns {string[]}
 */
function toStrings(iterable) {
  if (iterable === undefined) return [];
  const iterate = iterable?.[Symbol.iterator];
  if (typeof iterate !== 'function') {
    const shown = Object(iterable) === iterable ? typeof iterable : `${typeof iterable} ${String(iterable)}`;
    throw new TypeError(`${shown} is not iterable (cannot read property Symbol(Symbol.iterator))`);
  }
  const strings = [];
  for (const element of { [Symbol.iterator]: () => Reflect.apply(iterate, iterable, []) }) {
    if (typeof element !== 'string') throw new TypeError(`Iterable yielded ${describe(element)} which is not a string`);
    strings.push(element);
  }
  return strings;
}

/**
 * @param {unknown} receiver
 * @param {string} name
 * @param {unknown} list
 */
function toParts(receiver, name, list) {
  const { key } = slotsOf(receiver, 'ListFormat', `Intl.ListFormat.prototype.${name}`);
  const elements = toStrings(list);
  /** @type {{ type: string, value: string }[]} */
  const parts = [];
  for (const [index, value] of listLiterals(key, elements.length, elements.at(-1) ?? '').entries()) {
    const last = parts.at(-1);
    if (last?.type === 'literal') last.value += value;
    else if (value) parts.push({ type: 'literal', value });
    if (elements[index]) parts.push({ type: 'element', value: elements[index] });
  }
  return parts;
}

module.exports = defineClass({
  name: 'ListFormat',
  initialize,
  members: {
    resolvedOptions() {
      return { ...slotsOf(this, 'ListFormat', 'Intl.ListFormat.prototype.resolvedOptions').resolved };
    },
    /** @param {unknown} list */
    format(list) {
      return toParts(this, 'format', list)
        .map((part) => part.value)
        .join('');
    },
    /** @param {unknown} list */
    formatToParts(list) {
      return toParts(this, 'formatToParts', list);
    },
  },
});
