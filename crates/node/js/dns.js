'use strict';
// `node:dns`.

const { commonMembers, lookup: find, lookupService: findService } = require('./dns/lookup.js');
const promises = require('./dns/promises.js');
const { withCallbacks } = require('./dns/resolver.js');
const { systemLookup } = require('./net/endpoints.js');

/** @param {string} hostname @param {any} options @param {import('./dns/lookup.js').Callback} callback */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') find(hostname, undefined, options);
  else find(hostname, options, callback);
  return {};
}

/** @param {any[]} args */
function lookupService(...args) {
  if (args.length !== 3) throw require('./internal/errors.js').missingArgs('address', 'port', 'callback');
  findService(args, args[2]);
  return {};
}

Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookup });
Object.defineProperty(lookupService, Symbol.for('nodejs.util.promisify.custom'), { value: promises.lookupService });

const dns = {
  ...commonMembers(),
  ...withCallbacks(),
  ADDRCONFIG: 32,
  ALL: 16,
  V4MAPPED: 8,
  lookup,
  lookupService,
  promises,
};
systemLookup.replacement = () => (dns.lookup === lookup ? undefined : /** @type {any} */ (dns.lookup));

module.exports = dns;
