'use strict';
// `Temporal`: its classes, with the getters and methods that each has.

const { now, timeOrigin } = require('../runtime.native');
const { FIELDS, UNITS, readOptions, toInteger, toText } = require('./arguments.js');
const { METHODS, RESOLVING } = require('./methods.js');
const { classes, gettersOf, operandOf, perform, toOperand, toRelativeTo, wrap } = require('./values.js');

/** @import { Kind, Operand } from './arguments.js' */

const OF_MONTH = 'calendarId era eraYear year month monthCode daysInMonth daysInYear monthsInYear inLeapYear';
const OF_DATE = `${OF_MONTH} day dayOfWeek dayOfYear weekOfYear yearOfWeek daysInWeek`;
const OF_TIME = FIELDS.PlainTime.join(' ');
const OF_INSTANT = 'epochMilliseconds epochNanoseconds';
const ARITHMETIC = 'add subtract since until equals';

/**
 * For each: the constructor's `length`, its getters and its methods.
 * @type {Record<Kind, [number, string, string]>}
 */
const TYPES = {
  Duration: [0, `${UNITS.join(' ')} sign blank`, 'with negated abs add subtract round total'],
  Instant: [1, OF_INSTANT, `${ARITHMETIC} round toZonedDateTimeISO`],
  PlainDate: [
    3,
    OF_DATE,
    `${ARITHMETIC} with withCalendar toPlainYearMonth toPlainMonthDay toPlainDateTime toZonedDateTime`,
  ],
  PlainDateTime: [
    3,
    `${OF_DATE} ${OF_TIME}`,
    `${ARITHMETIC} round with withCalendar withPlainTime toPlainDate toPlainTime toZonedDateTime`,
  ],
  PlainMonthDay: [2, 'calendarId monthCode day', 'with equals toPlainDate'],
  PlainTime: [0, OF_TIME, `${ARITHMETIC} round with`],
  PlainYearMonth: [2, OF_MONTH, `${ARITHMETIC} with toPlainDate`],
  ZonedDateTime: [
    2,
    `${OF_DATE} ${OF_TIME} ${OF_INSTANT} timeZoneId offset offsetNanoseconds hoursInDay`,
    `${ARITHMETIC} round with withCalendar withPlainTime withTimeZone startOfDay getTimeZoneTransition toInstant toPlainDate toPlainTime toPlainDateTime`,
  ],
};

/** @param {Kind} kind @param {any[]} args @returns {Operand} */
function operandOfArguments(kind, args) {
  const [required] = TYPES[kind];
  const count = { Duration: 10, PlainTime: 6, PlainDateTime: 9 }[/** @type {string} */ (kind)] ?? required;
  const calendar = args[count] === undefined ? undefined : toText(args[count], 'Calendar');
  if (kind === 'Instant') return { kind, nanoseconds: `${BigInt.asIntN(256, args[0])}` };
  if (kind === 'ZonedDateTime')
    return {
      ...operandOfArguments('Instant', [args[0]]),
      kind,
      fields: { timeZone: toText(args[1], 'Time zone'), calendar },
    };
  const numbers = Array.from({ length: count }, (_, index) =>
    index >= required && args[index] === undefined ? 0 : toInteger(args[index], kind === 'Duration'),
  );
  // The rest of the date that stands for a month, or for a day of any year.
  if (count === 2) numbers.push(toInteger(args[3] ?? (kind === 'PlainYearMonth' ? 1 : 1972)));
  return { kind, numbers, fields: { calendar } };
}

/** @template {object} T @param {T} target @param {object} members @param {string} [tag] */
function define(target, members, tag) {
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members)))
    Object.defineProperty(target, name, { ...descriptor, enumerable: false });
  return tag ? Object.defineProperty(target, Symbol.toStringTag, { value: tag, configurable: true }) : target;
}

/** @param {Kind} kind */
function defineClass(kind) {
  const [length, getters, methods] = TYPES[kind];
  class Class {
    /** @param {unknown[]} args */
    constructor(...args) {
      wrap(perform('from', operandOfArguments(kind, args)), this);
    }

    /** @param {unknown} given @param {unknown} [options] */
    static from(given, options = undefined) {
      return wrap(perform('from', toOperand(kind, given), { options: readOptions(options, RESOLVING) }));
    }

    /** @param {unknown} one @param {unknown} other @param {any} [options] */
    static compare(one, other, options = undefined) {
      const first = toOperand(kind, one);
      return perform('compare', first, {
        other: toOperand(kind, other),
        relativeTo: toRelativeTo(options?.relativeTo),
      });
    }
  }
  /** @param {unknown} receiver @param {string} name */
  function own(receiver, name) {
    const operand = operandOf(receiver);
    if (operand?.kind === kind) return operand;
    throw new TypeError(`Method Temporal.${kind}.prototype.${name} called on incompatible receiver`);
  }
  for (const name of getters.split(' ')) {
    define(Class.prototype, {
      get [name]() {
        const operand = own(this, name);
        return name === 'hoursInDay' ? perform(name, operand) : (gettersOf(this)[name] ?? undefined);
      },
    });
  }
  for (const name of `${methods} toString toJSON toLocaleString valueOf`.split(' ')) {
    define(Class.prototype, {
      /** @param {unknown} first @param {unknown} [second] */
      [name](first, second = undefined) {
        return METHODS[name](own(this, name), first, second);
      },
    });
  }
  if (kind === 'PlainMonthDay') Reflect.deleteProperty(Class, 'compare');
  define(Class.prototype, {}, `Temporal.${kind}`);
  classes[kind] = Object.defineProperties(Class, { name: { value: kind }, length: { value: length } });
}

/** @param {bigint} nanoseconds */
const fromEpochNanoseconds = (nanoseconds) => wrap(perform('from', operandOfArguments('Instant', [nanoseconds])));
/** @param {unknown} milliseconds */
const fromEpochMilliseconds = (milliseconds) =>
  fromEpochNanoseconds(BigInt(toInteger(milliseconds, true)) * 1_000_000n);

const timeZoneId = () => require('../intl/dates.native').localZone()[1] ?? 'UTC';
const instant = () =>
  fromEpochNanoseconds(BigInt(Math.round(timeOrigin() * 1000)) * 1000n + BigInt(Math.round(now() * 1000)) * 1000n);
const zonedDateTimeISO = (zone = timeZoneId()) => instant().toZonedDateTimeISO(zone);

const Now = {
  instant,
  timeZoneId,
  zonedDateTimeISO,
  plainDateTimeISO: (zone = timeZoneId()) => zonedDateTimeISO(zone).toPlainDateTime(),
  plainDateISO: (zone = timeZoneId()) => zonedDateTimeISO(zone).toPlainDate(),
  plainTimeISO: (zone = timeZoneId()) => zonedDateTimeISO(zone).toPlainTime(),
};

for (const kind of /** @type {Kind[]} */ (Object.keys(TYPES))) defineClass(kind);
define(Object(classes.Instant), { fromEpochMilliseconds, fromEpochNanoseconds });

module.exports = {
  Temporal: define({}, { ...classes, Now: define({}, Now, 'Temporal.Now') }, 'Temporal'),
  fromEpochMilliseconds,
};
