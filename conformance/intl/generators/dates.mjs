// Calls of the formats for dates, relative times and durations.
import { source, words } from '../random.mjs';

/** @typedef {import('../random.mjs').Random} Random */

const ZONES = words(`UTC America/New_York America/Los_Angeles America/Chicago America/Phoenix America/Toronto
  America/Sao_Paulo America/Mexico_City America/St_Johns Europe/London Europe/Berlin Europe/Paris Europe/Moscow
  Europe/Istanbul Europe/Dublin Europe/Kyiv Africa/Cairo Africa/Lagos Africa/Johannesburg Asia/Tokyo Asia/Shanghai
  Asia/Kolkata Asia/Kathmandu Asia/Dubai Asia/Seoul Asia/Singapore Asia/Tehran Asia/Jakarta Australia/Sydney
  Australia/Adelaide Pacific/Auckland Pacific/Honolulu Pacific/Chatham utc GMT US/Pacific asia/bangkok Etc/GMT-3 +05:30
  -0800 +00:00`);
const CALENDARS =
  words(`gregory buddhist japanese roc persian hebrew indian chinese dangi coptic ethiopic ethioaa iso8601
  islamic islamic-civil islamic-tbla islamic-umalqura`);
const SYSTEMS = words('latn arab arabext deva thai hanidec beng fullwide roman');
const [WIDTHS, DIGITS, STYLES] = ['long short narrow', 'numeric 2-digit', 'full long medium short'].map(words);
const DATE = {
  year: ['numeric', ...DIGITS],
  month: ['long', 'short', ...DIGITS, ...WIDTHS],
  day: ['numeric', ...DIGITS],
};
const TIME = { hour: DIGITS, minute: DIGITS };
const EXTRAS = {
  weekday: WIDTHS,
  second: DIGITS,
  timeZoneName: words('short long short long shortOffset longOffset shortGeneric longGeneric'),
};
const RARE = { era: WIDTHS, dayPeriod: WIDTHS, fractionalSecondDigits: [1, 2, 3] };
const CLOCKS = { hour12: [true, false], hourCycle: words('h11 h12 h23 h24') };
const KEYWORDS = words(
  'hc-h11 hc-h12 hc-h23 hc-h24 nu-arab nu-latn ca-buddhist ca-japanese ca-hebrew ca-gregory-nu-deva',
);
const SPECIAL_TIMES = [
  0,
  -1,
  1704110400000,
  1704067200000,
  1710054000000,
  1730613600000,
  951782400000,
  253402300799999,
  NaN,
];
const [HOUR, DAY] = [3_600_000, 86_400_000];

/** @param {Random} random */
function time(random) {
  if (random.chance(12)) return random.pick(SPECIAL_TIMES);
  const day = random.chance(85) ? random.below(24_000) : random.below(900_000) - 800_000;
  return day * DAY + random.below(DAY);
}

/** @param {Random} random */
function fields(random) {
  const share = random.below(100);
  if (share < 10) return {};
  if (share < 35) return random.options({ dateStyle: STYLES, timeStyle: STYLES }, 70);
  if (share < 50) return random.options({ ...DATE, ...TIME, ...EXTRAS, ...RARE }, 40);
  const [date, time] = random.pick([
    [90, 0],
    [0, 90],
    [90, 90],
  ]);
  return {
    ...random.options(DATE, date),
    ...random.options(TIME, time),
    ...random.options(EXTRAS, 25),
    ...random.options(RARE, 6),
  };
}

/** @param {Random} random */
export function DateTimeFormat(random) {
  const given = source(random.locale(KEYWORDS), {
    ...fields(random),
    ...random.options(CLOCKS, 12),
    ...random.options({ timeZone: ZONES }, 55),
    ...random.options({ calendar: CALENDARS, numberingSystem: SYSTEMS }, 6),
  });
  const [format, start] = [`new Intl.DateTimeFormat(${given})`, time(random)];
  const end =
    start + random.pick([0, 7, 20_000, 600_000, 2 * HOUR, 9 * HOUR, DAY, 5 * DAY, 45 * DAY, 400 * DAY, -3 * DAY]);
  return random.pick([
    `${format}.format(${start})`,
    `${format}.format(new Date(${start}))`,
    `${format}.formatToParts(${start})`,
    `${format}.formatRange(${start}, ${end})`,
    `${format}.formatRangeToParts(${start}, ${end})`,
    `${format}.resolvedOptions()`,
    `new Date(${start}).toLocale${random.pick(['', 'Date', 'Time'])}String(${given})`,
  ]);
}

/** @param {Random} random */
export function RelativeTimeFormat(random) {
  const options = {
    ...random.options({ style: WIDTHS, numeric: ['always', 'auto', 'auto'] }, 65),
    ...random.options({ numberingSystem: SYSTEMS }, 8),
  };
  const format = `new Intl.RelativeTimeFormat(${source(random.locale(['nu-arab', 'nu-latn']), options)})`;
  const size = random.pick([
    0,
    0,
    1,
    1,
    1,
    2,
    2,
    3,
    5,
    11,
    21,
    100,
    1234,
    1e6,
    0.5,
    1.5,
    1.004,
    12345.6789,
    random.below(200),
  ]);
  const value = random.chance(2) ? random.pick([NaN, Infinity, '3', null]) : random.pick([size, -size]);
  const unit = random.pick(
    random.chance(2) ? ['Day', 'decade'] : words('second minute hour day week month quarter year'),
  );
  const given = source(value, unit + random.pick(['', 's']));
  return `${format}.${random.chance(10) ? 'resolvedOptions()' : `${random.pick(['format', 'format', 'formatToParts'])}(${given})`}`;
}

const UNITS = words('years months weeks days hours minutes seconds milliseconds microseconds nanoseconds');
const ODD_DURATIONS = [
  'P1Y2M3W4DT5H6M7.089S',
  '-PT1.5H',
  'pt0,25m',
  'PT0S',
  {},
  { days: 1.5 },
  { days: 1, hours: -1 },
  5,
];

/** @param {Random} random */
export function DurationFormat(random) {
  const stylesOf = (index) => [
    ...WIDTHS,
    ...(index > 3 ? ['numeric', 'numeric'] : []),
    ...(index > 3 && index < 7 ? DIGITS : []),
  ];
  const share = random.pick([0, 0, 12, 30]);
  const options = {
    ...random.options({ style: [...WIDTHS, 'digital'] }, 80),
    ...random.options(Object.fromEntries(UNITS.map((unit, index) => [unit, stylesOf(index)])), share / 2),
    ...random.options(Object.fromEntries(UNITS.map((unit) => [`${unit}Display`, ['auto', 'always']])), share),
    ...random.options({ fractionalDigits: [0, 2, 3, 9], numberingSystem: SYSTEMS }, 12),
  };
  const format = `new Intl.DurationFormat(${source(random.locale(['nu-arab', 'nu-latn']), options)})`;
  const sign = random.chance(15) ? -1 : 1;
  const amount = () => sign * random.pick([0, 1, 1, 2, 5, 11, 21, 59, 1234, 1e6, random.below(1000)]);
  const duration = Object.fromEntries(UNITS.filter(() => random.chance(35)).map((unit) => [unit, amount()]));
  const given = source(random.chance(5) ? random.pick(ODD_DURATIONS) : duration);
  return `${format}.${random.chance(10) ? 'resolvedOptions()' : `${random.pick(['format', 'format', 'formatToParts'])}(${given})`}`;
}
