'use strict';
// The methods of Temporal's objects, each written once for all the types that have it.

const { UNITS, rangeError, readFields, readOptions, typeError } = require('./arguments.js');
const {
  gettersOf,
  operandOf,
  perform,
  toCalendar,
  toChanges,
  toOperand,
  toRelativeTo,
  toZone,
  wrap,
} = require('./values.js');

/** @import { Kind, Operand } from './arguments.js' */

const ROUNDING = 'roundingIncrement roundingMode smallestUnit';
const RESOLVING = 'disambiguation offset overflow';

/** @param {Operand} duration @param {(number: number) => number} change @returns {Operand} */
const mapped = (duration, change) => ({ kind: 'Duration', numbers: duration.numbers?.map((each) => change(each) + 0) });

/** @param {Operand} duration */
const negated = (duration) => mapped(perform('from', duration), (each) => -each);

/** @param {Kind} kind @param {Operand} own */
const as = (kind, own) => wrap(perform('from', toOperand(kind, wrap(own))));

/** @param {unknown} given */
const toTime = (given) => (given === undefined ? undefined : toOperand('PlainTime', given));

/** @param {Operand} own @param {unknown} zone @returns {Operand} */
const inZone = ({ nanoseconds, fields }, zone) =>
  perform('from', { kind: 'ZonedDateTime', nanoseconds, fields: { ...fields, timeZone: toZone(zone) } });

/** A string stands for the first option. @param {unknown} given @param {string} names */
function readRequired(given, names) {
  if (given === undefined) throw typeError('Must specify options.');
  const { relativeTo, ...options } = readOptions(
    typeof given === 'string' ? { [names.split(' ')[0]]: given } : given,
    names,
  );
  return { options, relativeTo: toRelativeTo(relativeTo) };
}

/** @param {string} method @returns {(own: Operand, other: unknown, options: unknown) => unknown} */
const difference = (method) => (own, other, options) =>
  wrap(
    perform(method, own, {
      other: toOperand(own.kind, other),
      options: readOptions(options, `largestUnit ${ROUNDING}`),
    }),
  );

/** @param {Operand} own @param {Operand} other @param {unknown} options */
const add = (own, other, options) => wrap(perform('add', own, { other, options: readOptions(options, 'overflow') }));

/** @type {Record<string, (own: Operand, first?: any, second?: any) => unknown>} */
const METHODS = {
  abs: (own) => wrap(mapped(own, Math.abs)),
  negated: (own) => wrap(negated(own)),
  add: (own, duration, options) => add(own, toOperand('Duration', duration), options),
  subtract: (own, duration, options) => add(own, negated(toOperand('Duration', duration)), options),
  since: difference('since'),
  until: difference('until'),
  equals(own, given) {
    const [one, other] = [own, perform('from', toOperand(own.kind, given))].map((each) =>
      each.fields
        ? [each.nanoseconds, each.fields.calendar, perform('primaryTimeZone', each)].join()
        : (each.text ?? each.nanoseconds),
    );
    return one === other;
  },
  round(own, options) {
    const names = `smallestUnit roundingIncrement roundingMode ${own.kind === 'Duration' ? 'largestUnit relativeTo' : ''}`;
    return wrap(perform('round', own, readRequired(options, names)));
  },
  total(own, given) {
    const read = readRequired(given, 'unit relativeTo');
    if (!read.options.unit) throw rangeError('Unit is required.');
    return perform('total', own, read);
  },
  with(own, changes, options) {
    const fields = toChanges(own.kind, changes);
    if (own.kind !== 'Duration')
      return wrap(perform('with', own, { fields, options: readOptions(options, RESOLVING) }));
    return wrap(
      perform('from', { kind: own.kind, numbers: UNITS.map((unit, index) => fields[unit] ?? own.numbers?.[index]) }),
    );
  },
  withCalendar: (own, calendar) => wrap(perform('withCalendar', own, { options: { calendar: toCalendar(calendar) } })),
  withPlainTime: (own, time) => wrap(perform('withPlainTime', own, { other: toTime(time) })),
  startOfDay: (own) => wrap(perform('withPlainTime', own)),
  withTimeZone: (own, zone) => wrap(inZone(own, zone)),
  toZonedDateTimeISO: (own, zone) => wrap(inZone(own, zone)),
  getTimeZoneTransition(own, direction) {
    const found = perform('getTimeZoneTransition', own, readRequired(direction, 'direction'));
    return found && wrap(found);
  },
  toInstant: (own) => as('Instant', own),
  toPlainTime: (own) => as('PlainTime', own),
  toPlainDate(own, given) {
    const missing = { PlainYearMonth: ['day'], PlainMonthDay: ['era', 'eraYear', 'year'] }[
      /** @type {string} */ (own.kind)
    ];
    return missing ? wrap(perform('toPlainDate', own, { fields: readFields(given, missing) })) : as('PlainDate', own);
  },
  toPlainDateTime: (own, time) =>
    wrap(perform('toPlainDateTime', own, { other: own.fields ? undefined : toTime(time) })),
  toPlainMonthDay: (own) => wrap(perform('toPlainMonthDay', own)),
  toPlainYearMonth: (own) => wrap(perform('toPlainYearMonth', own)),
  toZonedDateTime(own, given, options) {
    const isBag = own.kind === 'PlainDate' && !operandOf(given) && given?.timeZone !== undefined;
    const [zone, time] = isBag ? [given.timeZone, given.plainTime] : [given];
    const settings = { timeZone: toZone(zone), ...readOptions(options, 'disambiguation') };
    return wrap(perform('toZonedDateTime', own, { other: toTime(time), options: settings }));
  },
  /** @param {Operand} own @param {unknown} [given] */
  toString(own, given) {
    const options = readOptions(
      given,
      'calendarName fractionalSecondDigits offset roundingMode smallestUnit timeZone timeZoneName',
    );
    return perform('toString', own, {
      options: { ...options, timeZone: options.timeZone === undefined ? undefined : toZone(options.timeZone) },
    });
  },
  toJSON: (own) => perform('toString', own),
  /** @param {Operand} own @param {unknown} [locales] @param {unknown} [options] */
  toLocaleString(own, locales, options) {
    if (own.kind === 'Duration')
      return new (Object(Intl).DurationFormat)(locales, options).format(gettersOf(wrap(own)));
    return require('./locale.js').toLocaleString(own, locales, options);
  },
  /** @param {Operand} own */
  valueOf({ kind }) {
    throw new TypeError(
      `Do not use Temporal.${kind}.prototype.valueOf; use Temporal.${kind}.prototype.compare for comparison.`,
    );
  },
};

module.exports = { METHODS, RESOLVING };
