'use strict';
// Gives a realm `Intl` and the locale methods. Every program loads this file, so all the work is in others.

const { defineLazy } = require('../globals.js');

/**
 * Replaces the engine's methods, which know no locales.
 * @param {object} prototype
 * @param {Record<string, Function>} methods
 */
function replaceMethods(prototype, methods) {
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

defineLazy(globalThis, 'Intl', () => require('./intl.js'));

/** @type {typeof import('./arrays.js') | undefined} */
let arrays;
/** @type {typeof import('./number-format.js') | undefined} */
let numbers;
/** @type {typeof import('./collator.js') | undefined} */
let collator;
/** @type {typeof import('./casing.js') | undefined} */
let casing;
/** @type {typeof import('./date-time-format.js') | undefined} */
let dates;

// A method loads its file at its first call. Optional arguments must not count in its `length`.
replaceMethods(Array.prototype, {
  toLocaleString() {
    return (arrays ??= require('./arrays.js')).arrayToLocaleString(this, arguments[0], arguments[1]);
  },
});

replaceMethods(Object.getPrototypeOf(Uint8Array.prototype), {
  toLocaleString() {
    return (arrays ??= require('./arrays.js')).typedArrayToLocaleString(this, arguments[0], arguments[1]);
  },
});

replaceMethods(Number.prototype, {
  toLocaleString() {
    return (numbers ??= require('./number-format.js')).toLocaleString('Number', this, arguments[0], arguments[1]);
  },
});

replaceMethods(BigInt.prototype, {
  toLocaleString() {
    return (numbers ??= require('./number-format.js')).toLocaleString('BigInt', this, arguments[0], arguments[1]);
  },
});

replaceMethods(String.prototype, {
  /** @type {(that: unknown, locales?: unknown, options?: unknown) => number} */
  localeCompare(that, locales = undefined, options = undefined) {
    return (collator ??= require('./collator.js')).localeCompare(this, that, locales, options);
  },
  toLocaleLowerCase() {
    return (casing ??= require('./casing.js')).changeCase('toLocaleLowerCase', this, arguments[0]);
  },
  toLocaleUpperCase() {
    return (casing ??= require('./casing.js')).changeCase('toLocaleUpperCase', this, arguments[0]);
  },
});

const timeOf = Function.prototype.call.bind(Date.prototype.getTime);

/**
 * @param {string} method
 * @param {unknown} date
 * @param {IArguments} given
 */
function formatDate(method, date, given) {
  let time;
  try {
    time = timeOf(date);
  } catch {
    throw new TypeError(`Method ${method} called on incompatible receiver ${require('./slots.js').describe(date)}`);
  }
  return (dates ??= require('./date-time-format.js')).toLocaleString(method, time, given[0], given[1]);
}

replaceMethods(Date.prototype, {
  toTemporalInstant() {
    return require('../temporal/namespace.js').fromEpochMilliseconds(timeOf(this));
  },
  toLocaleString() {
    return formatDate('Date.prototype.toLocaleString', this, arguments);
  },
  toLocaleDateString() {
    return formatDate('Date.prototype.toLocaleDateString', this, arguments);
  },
  toLocaleTimeString() {
    return formatDate('Date.prototype.toLocaleTimeString', this, arguments);
  },
});
