'use strict';
// Gives a realm `Intl` and the locale methods. Every program loads this file, so all the work is in others.

const { defineLazy } = require('../globals.js');

/**
 * Replaces the engine's methods, which know no locales.
 * @param {object} prototype
 * @param {Record<string, Function>} methods
 */
function replaceMethods(prototype, methods) {
  Object.assign(prototype, methods);
}

defineLazy(globalThis, 'Intl', () => require('./intl.js'));

/** @type {typeof import('./arrays.js') | undefined} */
let arrays;

// A method loads its file at its first call. Its arguments are not all named, since they would count in its `length`.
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
