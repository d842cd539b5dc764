'use strict';
// The engine's language is Chromium's. This makes it Node's.

// It must see the members that are removed here.
require('#web/intrinsics.js');
const { profile } = require('./internal/profile.js');

require('./language.native').useFdlibm();
if (profile.sortsShortArraysByRuns) require('./language.native').sortShortArraysByRuns();

/** @type {[object, string][]} A program that uses one of these must fail here too. */
const NOT_IN_NODE = [
  [Math, 'sumPrecise'],
  [Iterator, 'zip'],
  [Iterator, 'zipKeyed'],
  [Iterator.prototype, 'includes'],
  [Iterator.prototype, 'join'],
];
for (const [owner, name] of NOT_IN_NODE) Reflect.deleteProperty(owner, name);

/** @param {string} paths Such as `Map.prototype.getOrInsert`. */
function remove(paths) {
  for (const path of paths.split(/\s+/)) {
    const names = path.split('.');
    const last = String(names.pop());
    Reflect.deleteProperty(
      names.reduce((owner, name) => Reflect.get(owner, name), /** @type {object} */ (globalThis)),
      last,
    );
  }
}

if (profile.lacksMembersOf26) {
  remove(`Temporal Date.prototype.toTemporalInstant Iterator.concat Map.prototype.getOrInsert Map.prototype.getOrInsertComputed WeakMap.prototype.getOrInsert
    WeakMap.prototype.getOrInsertComputed Uint8Array.fromBase64 Uint8Array.fromHex Uint8Array.prototype.setFromBase64
    Uint8Array.prototype.setFromHex Uint8Array.prototype.toBase64 Uint8Array.prototype.toHex`);
}
if (profile.lacksMembersOf24) {
  remove(`URLPattern AsyncDisposableStack DisposableStack SuppressedError Atomics.pause Error.isError Promise.try RegExp.escape
    Float16Array Math.f16round DataView.prototype.getFloat16 DataView.prototype.setFloat16`);
}
