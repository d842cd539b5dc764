'use strict';
// Reads a duration from an object or from ISO 8601 text, with the errors of V8's `Temporal`.

/** @typedef {Record<string, number>} Duration Whole numbers of one sign, for each of `UNITS`. */

const UNITS = 'years months weeks days hours minutes seconds milliseconds microseconds nanoseconds'.split(' ');
const SORTED_UNITS = UNITS.toSorted();
/** The length of each unit that has a fixed one. */
const NANOSECONDS = [0n, 0n, 0n, 864n * 10n ** 11n, 36n * 10n ** 11n, 6n * 10n ** 10n, 10n ** 9n, 10n ** 6n, 1000n, 1n];

/** Only the last number may have a fraction. */
const TIME = String.raw`(\d+(?:[.,]\d{1,9}(?=[HMS]$))?)`;
const ISO = new RegExp(
  String.raw`^[+-]?P(?!$)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?!$)(?:${TIME}H)?(?:${TIME}M)?(?:${TIME}S)?)?$`,
  'i',
);

/** @param {string} text */
function parse(text) {
  const numbers = ISO.exec(text)?.slice(1);
  if (!numbers) throw new RangeError('Temporal error: Invalid duration designator.');
  let rest = 0n;
  const entries = UNITS.map((unit, index) => {
    const [whole, fraction = ''] = (numbers[index] ?? '0').split(/[.,]/);
    const carried = rest && rest / NANOSECONDS[index];
    rest += (BigInt(fraction.padEnd(9, '0')) * NANOSECONDS[index]) / 10n ** 9n - carried * NANOSECONDS[index];
    return [unit, (text[0] === '-' ? -1 : 1) * (Number(whole) + Number(carried)) + 0];
  });
  return Object.fromEntries(entries);
}

/** @param {Record<string, any>} object */
function readFields(object) {
  /** @type {Duration} */
  const duration = {};
  let hasField = false;
  for (const unit of SORTED_UNITS) {
    const given = object[unit];
    hasField ||= given !== undefined;
    duration[unit] = given === undefined ? 0 : +given + 0;
    if (!Number.isInteger(duration[unit])) throw new RangeError('Temporal error: Expected finite integer.');
  }
  if (!hasField) throw new TypeError('Temporal error: Did not provide any valid Duration fields.');
  return duration;
}

/**
 * The length of `first` and all smaller units together.
 * @param {Duration} duration
 * @param {string} first
 */
function nanosecondsFrom(duration, first) {
  const start = UNITS.indexOf(first);
  return UNITS.reduce(
    (sum, unit, index) => (index < start ? sum : sum + BigInt(duration[unit]) * NANOSECONDS[index]),
    0n,
  );
}

/**
 * @param {any} given
 * @returns {Duration}
 */
function toDuration(given) {
  if (typeof given !== 'string' && Object(given) !== given) {
    throw new TypeError('Temporal error: Duration argument must be Duration or string.');
  }
  /** @type {Duration} */
  const duration = typeof given === 'string' ? parse(given) : readFields(given);
  const values = UNITS.map((unit) => duration[unit]);
  const isValid =
    !(values.some((value) => value < 0) && values.some((value) => value > 0)) &&
    values.every((value, index) => Math.abs(value) < (NANOSECONDS[index] ? Infinity : 2 ** 32)) &&
    Math.abs(Number(nanosecondsFrom(duration, 'days') / 10n ** 9n)) < 2 ** 53;
  if (!isValid) throw new RangeError('Temporal error: Duration was not valid.');
  return duration;
}

module.exports = { UNITS, nanosecondsFrom, toDuration };
