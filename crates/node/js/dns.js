'use strict';
// `node:dns`.

const { commonMembers, lookup: find } = require('./dns/lookup.js');
const promises = require('./dns/promises.js');
const { systemLookup } = require('./net/endpoints.js');

/** @param {string} hostname @param {any} options @param {import('./dns/lookup.js').Callback} callback */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') find(hostname, undefined, options);
  else find(hostname, options, callback);
  return {};
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookup });

const dns = { ...commonMembers('dns'), ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, lookup, promises };
systemLookup.replacement = () => (dns.lookup === lookup ? undefined : /** @type {any} */ (dns.lookup));

module.exports = dns;
