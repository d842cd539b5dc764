'use strict';
// `node:dns/promises`.

const { withResolvers } = require('#web/intrinsics.js');
const { commonMembers, lookup, lookupService } = require('./lookup.js');
const { withPromises } = require('./resolver.js');

module.exports = {
  ...commonMembers(),
  ...withPromises(),
  /** @param {unknown[]} args */
  lookupService(...args) {
    const { promise, resolve, reject } = withResolvers();
    lookupService(args, (error, hostname, service) => (error ? reject(error) : resolve({ hostname, service })));
    return promise;
  },
  /** @param {string} hostname @param {import('./lookup.js').Options} [options] */
  lookup(hostname, options) {
    const { promise, resolve, reject } = withResolvers();
    lookup(hostname, options, (error, address, family) =>
      error ? reject(error) : resolve(family ? { address, family } : address),
    );
    return promise;
  },
};
