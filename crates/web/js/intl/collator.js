'use strict';
// `Intl.Collator` and `localeCompare`.

const { defineClass } = require('./classes.js');
const { canonicalizeLocaleList, resolveLocale } = require('./locales.js');
const { booleanOption, checkLocaleMatcher, coerceOptions, keyOf, stringOption, typeOption } = require('./options.js');
const { cached } = require('./cache.js');
const { slotsOf } = require('./slots.js');
const { collations, compare, resolveCollator } = require('./text.native');

const OPTION_NAMES = [
  'usage',
  'localeMatcher',
  'collation',
  'numeric',
  'caseFirst',
  'sensitivity',
  'ignorePunctuation',
];
const CASE_ORDERS = ['upper', 'lower', 'false'];
const SENSITIVITIES = ['base', 'accent', 'case', 'variant'];

/**
 * @param {unknown} locales
 * @param {unknown} givenOptions
 * @param {string} method
 */
function initialize(locales, givenOptions, method) {
  const requested = canonicalizeLocaleList(locales);
  const options = coerceOptions(givenOptions, method);
  const usage = stringOption(options, 'usage', ['sort', 'search'], method, 'sort');
  checkLocaleMatcher(options, method);
  const { locale, dataLocale, values } = resolveLocale('Collator', requested, {
    co: {
      option: typeOption(options, 'collation', method),
      isSupported: (name, tag) => collations(tag).includes(name),
    },
    kn: { option: booleanOption(options, 'numeric')?.toString(), isSupported: (it) => it === 'true' || it === 'false' },
    kf: {
      option: stringOption(options, 'caseFirst', CASE_ORDERS, method),
      isSupported: (it) => CASE_ORDERS.includes(it),
    },
  });
  const sensitivity = stringOption(options, 'sensitivity', SENSITIVITIES, method, 'variant');
  const numeric = values.kn === 'true';
  const key = keyOf({
    locale: dataLocale,
    usage,
    sensitivity,
    ignorePunctuation: booleanOption(options, 'ignorePunctuation'),
    collation: values.co,
    numeric,
    caseFirst: values.kf,
  });
  const [ignorePunctuation, collation, caseFirst] = resolveCollator(key);
  // Unlike the standard, V8 shows in the locale a collation that came from the option alone.
  const showsOption = values.co !== undefined && usage === 'sort' && !requested.some((tag) => tag.includes('-co-'));
  const [base, keywords] = locale.split('-u-');
  const shown = showsOption ? `${base}-u-co-${collation}${keywords ? `-${keywords}` : ''}` : locale;
  return { key, resolved: { locale: shown, usage, sensitivity, ignorePunctuation, collation, numeric, caseFirst } };
}

const Collator = defineClass({
  name: 'Collator',
  withoutNew: 'makes',
  initialize,
  members: {
    resolvedOptions() {
      return { ...slotsOf(this, 'Collator', 'Intl.Collator.prototype.resolvedOptions').resolved };
    },
    get compare() {
      const slots = slotsOf(this, 'Collator', 'get Intl.Collator.prototype.compare');
      const { key } = slots;
      return (slots.compare ??= (/** @type {unknown} */ a, /** @type {unknown} */ b) => compare(key, `${a}`, `${b}`));
    },
  },
});

const keyFor = cached(OPTION_NAMES, (locales, options, method) => initialize(locales, options, method).key);
/** @type {string | undefined} */
let defaultKey;

/**
 * @param {unknown} receiver
 * @param {unknown} that
 * @param {unknown} locales
 * @param {unknown} options
 */
function localeCompare(receiver, that, locales, options) {
  const method = 'String.prototype.localeCompare';
  if (receiver === undefined || receiver === null) throw new TypeError(`${method} called on null or undefined`);
  const left = `${receiver}`;
  const right = `${that}`;
  const isPlain = locales === undefined && options === undefined;
  return compare(
    isPlain ? (defaultKey ??= keyFor(locales, options, method)) : keyFor(locales, options, method),
    left,
    right,
  );
}

module.exports = { CASE_ORDERS, Collator, localeCompare };
