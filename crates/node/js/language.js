'use strict';
// The engine's language is Chromium's. This makes it Node's.

require('./language.native').useFdlibm();

/** @type {[object, string][]} A program that uses one of these must fail here too. */
const NOT_IN_NODE = [
  [Math, 'sumPrecise'],
  [Iterator, 'zip'],
  [Iterator, 'zipKeyed'],
  [Iterator.prototype, 'includes'],
  [Iterator.prototype, 'join'],
];
for (const [owner, name] of NOT_IN_NODE) Reflect.deleteProperty(owner, name);
