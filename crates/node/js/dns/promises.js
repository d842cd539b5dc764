'use strict';
// `node:dns/promises`.

const { withResolvers } = require('#web/intrinsics.js');
const { commonMembers, lookup } = require('./lookup.js');

module.exports = {
  ...commonMembers('dns/promises'),
  /** @param {string} hostname @param {import('./lookup.js').Options} [options] */
  lookup(hostname, options) {
    const { promise, resolve, reject } = withResolvers();
    lookup(hostname, options, (error, address, family) =>
      error ? reject(error) : resolve(family ? { address, family } : address),
    );
    return promise;
  },
};
