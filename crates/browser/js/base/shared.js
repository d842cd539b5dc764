'use strict';
// Each window loads the built-in files for itself. What a page and its iframes must have in common is kept here.

const { currentRealm, requireIn } = require('#web/realms.native');
const { TOP_REALM } = require('./constants.js');

/** @type {Map<string, any>} */
const values = currentRealm() === TOP_REALM ? new Map() : requireIn(TOP_REALM, 'browser/base/shared.js').values;

/**
 * The value that all windows have under this name. The first window that asks for it makes it.
 * @template T
 * @param {string} name
 * @param {() => T} make
 * @returns {T}
 */
function shared(name, make) {
  if (!values.has(name)) values.set(name, make());
  return values.get(name);
}

/** The top page, which a navigation replaces, and how many there have been. @type {{ realm: number, page?: any, documents: number }} */
const top = shared('top', () => ({ realm: TOP_REALM, documents: 1 }));

module.exports = { shared, top, values };
