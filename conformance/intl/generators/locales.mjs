// Calls about locales themselves, and their names.
import { source, words } from '../random.mjs';

/** @typedef {import('../random.mjs').Random} Random */

const LANGUAGES = words(
  'en de fr es pt zh ja ko ar he hi ru uk sr nl no nb sv tr fa th is cy ka sw yue fil iw sh und xx EN',
);
const SCRIPTS = words('Latn Cyrl Hans Hant Arab Deva Jpan Kore Grek Hebr Thai latn Qaaa');
const REGIONS = words(
  'US GB DE AT CH FR CA BR PT MX CN TW HK JP KR IN EG SA IR RU RS TH BA CD MM PS 419 001 150 EU UK DD XX us',
);
const CALENDARS = words(
  'gregory buddhist chinese hebrew islamic islamic-umalqura islamicc japanese persian roc iso8601 ethioaa',
);
const KEYWORDS = words(
  'ca-buddhist nu-arab co-phonebk hc-h12 kn kn-false kf-upper fw-sun rg-gbzzzz ca-islamicc-nu-thai tz-cnckg',
);
const CODES = {
  region: REGIONS,
  script: SCRIPTS,
  currency: words('USD EUR JPY GBP CHF CNY INR BRL KRW RUB SEK TRY usd BTC'),
  calendar: CALENDARS,
  dateTimeField: words('era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName'),
};
const CLASSES = words('NumberFormat Collator PluralRules ListFormat Segmenter DisplayNames');

/** @param {Random} random @param {number} percent The chance of each of the rarer subtags. */
function tag(random, percent) {
  if (random.chance(3)) return random.pick(['en_US', '', 'e', 'en-', 'x-a', 'de-1996-1996', 'english', 'art-lojban']);
  const some = (chance, choices, start = '') => (random.chance(chance) ? `-${start}${random.pick(choices)}` : '');
  const rare =
    some(percent / 2, ['1996', 'valencia', 'posix']) +
    some(percent * 2, KEYWORDS, 'u-') +
    some(percent / 2, ['a'], 'x-');
  return random.pick(LANGUAGES) + some(20, SCRIPTS) + some(50, REGIONS) + rare;
}

/** @param {Random} random */
export function DisplayNames(random) {
  const type = random.pick(['language', 'language', 'language', 'region', ...Object.keys(CODES)]);
  const table = {
    style: words('long short narrow'),
    fallback: ['code', 'none'],
    languageDisplay: ['dialect', 'standard'],
  };
  const options = { ...random.options({ type: [type] }, 99), ...random.options(table, 40) };
  const names = `new Intl.DisplayNames(${source(random.locale(), options)})`;
  const language = random.chance(50) ? random.locale() : tag(random, 1);
  const code = random.chance(2) ? 'a1' : type === 'language' ? language : random.pick(CODES[type]);
  return random.chance(8) ? `${names}.resolvedOptions()` : `${names}.of(${source(code)})`;
}

/** @param {Random} random */
export function Locale(random) {
  const table = {
    language: LANGUAGES,
    script: SCRIPTS,
    region: REGIONS,
    calendar: CALENDARS,
    collation: words('phonebk emoji pinyin'),
    firstDayOfWeek: ['mon', 0, 3, 7],
    hourCycle: words('h11 h12 h23 h24'),
    caseFirst: words('upper lower false'),
    numeric: [true, false],
    numberingSystem: words('latn arab deva'),
  };
  const given = random.chance(50) ? random.locale(KEYWORDS) : tag(random, 10);
  const locale = `new Intl.Locale(${source(given, random.options(table, 8))})`;
  const getters = words(
    'language script region baseName calendar caseFirst collation firstDayOfWeek hourCycle numeric numberingSystem',
  );
  const information = words('Calendars Collations HourCycles NumberingSystems TimeZones TextInfo WeekInfo');
  return random.pick([
    `${locale}.toString()`,
    `${locale}.maximize().toString()`,
    `${locale}.minimize().toString()`,
    `[${locale}].flatMap((it) => [${getters.map((name) => `it.${name}`).join(', ')}])`,
    ...Array(3).fill(`${locale}.get${random.pick(information)}()`),
  ]);
}

/** @param {Random} random */
export function negotiation(random) {
  const tags = source(Array.from({ length: 1 + random.below(3) }, () => tag(random, 15)));
  const name = random.pick(CLASSES);
  return random.pick([
    `Intl.getCanonicalLocales(${tags})`,
    `Intl.${name}.supportedLocalesOf(${tags})`,
    `new Intl.${name}(${tags}, { type: ${source(name === 'DisplayNames' ? 'region' : undefined)} }).resolvedOptions().locale`,
  ]);
}
