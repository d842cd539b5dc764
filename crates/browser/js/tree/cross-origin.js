'use strict';
// What one window may see of another: https://html.spec.whatwg.org/#cross-origin-objects

const { domException } = require('../base/idl.js');
const { shared } = require('../base/shared.js');

/** @import { Page } from './page.js' */

/** @type {WeakMap<object, { proxy: object, shown: Page }>} By global object, which lasts from page to page. */
const guards = shared('guarded windows', () => new WeakMap());

/** @param {Page} first @param {Page} second */
const isSameOrigin = (first, second) => first === second || (first.origin === second.origin && first.origin !== 'null');

/** @param {Page} shown @returns {Page} */
const topOf = (shown) => (shown.parent ? topOf(shown.parent) : shown);

/** @param {Page} shown @param {Page} viewer @returns {object} */
function windowAsSeen(shown, viewer) {
  if (isSameOrigin(shown, viewer)) return shown.window;
  const guard = guards.get(shown.window) ?? {
    shown,
    proxy: new Proxy({}, { get: (_, key) => read(guard.shown, viewer, key), set: (_, key) => refuse(viewer, key) }),
  };
  guards.set(shown.window, Object.assign(guard, { shown }));
  return guard.proxy;
}

/** @param {Page} shown @param {Page} viewer @param {string | symbol} key */
function read(shown, viewer, key) {
  if (typeof key === 'symbol' || key === 'then') return undefined;
  if (['postMessage', 'closed', 'length', 'opener', 'focus', 'blur'].includes(key))
    return Reflect.get(shown.window, key);
  const related = {
    window: shown,
    self: shown,
    frames: shown,
    parent: shown.parent ?? shown,
    top: topOf(shown),
    __proto__: null,
  };
  const other =
    Reflect.get(related, key) ?? shown.children.find((child, index) => key === `${index}` || key === child.name);
  return other ? windowAsSeen(other, viewer) : refuse(viewer, key);
}

/** @param {Page} viewer @param {string | symbol} key @returns {never} */
function refuse({ origin }, key) {
  const problem = `Blocked a frame with origin "${origin}" from accessing a cross-origin frame.`;
  throw domException('SecurityError', `Failed to read a named property '${String(key)}' from 'Window': ${problem}`);
}

module.exports = { isSameOrigin, topOf, windowAsSeen };
