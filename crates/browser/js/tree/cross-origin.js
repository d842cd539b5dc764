'use strict';
// What one window may see of another: https://html.spec.whatwg.org/#cross-origin-objects

const { domException } = require('../base/idl.js');
const { shared } = require('../base/shared.js');

/** @import { Page } from './page.js' */

/** @type {WeakMap<object, { proxy: object, target: Page }>} By global object, which survives navigation. */
const proxies = shared('guarded windows', () => new WeakMap());

/** @param {Page} first @param {Page} second */
const isSameOrigin = (first, second) => first === second || (first.origin === second.origin && first.origin !== 'null');

/** @param {Page} target @returns {Page} */
const topOf = (target) => (target.parent ? topOf(target.parent) : target);

/** @param {Page} target @param {Page} viewer @returns {object} */
function windowProxyFor(target, viewer) {
  if (isSameOrigin(target, viewer)) return target.window;
  const entry = proxies.get(target.window) ?? {
    target,
    proxy: new Proxy(
      {},
      { get: (_, key) => read(entry.target, viewer, key), set: (_, key) => throwSecurityError(viewer, key) },
    ),
  };
  proxies.set(target.window, Object.assign(entry, { target }));
  return entry.proxy;
}

/** @param {Page} target @param {Page} viewer @param {string | symbol} key */
function read(target, viewer, key) {
  if (typeof key === 'symbol' || key === 'then') return undefined;
  if (['postMessage', 'closed', 'length', 'opener', 'focus', 'blur'].includes(key))
    return Reflect.get(target.window, key);
  const related = {
    window: target,
    self: target,
    frames: target,
    parent: target.parent ?? target,
    top: topOf(target),
    __proto__: null,
  };
  const other =
    Reflect.get(related, key) ?? target.children.find((child, index) => key === `${index}` || key === child.name);
  return other ? windowProxyFor(other, viewer) : throwSecurityError(viewer, key);
}

/** @param {Page} viewer @param {string | symbol} key @returns {never} */
function throwSecurityError({ origin }, key) {
  const problem = `Blocked a frame with origin "${origin}" from accessing a cross-origin frame.`;
  throw domException('SecurityError', `Failed to read a named property '${String(key)}' from 'Window': ${problem}`);
}

module.exports = { isSameOrigin, topOf, windowProxyFor };
