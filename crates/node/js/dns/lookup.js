'use strict';
// `dns.lookup`, which asks the system. Queries to a name server are absent.

const { nextTick } = require('../ticks.native');
const { validateFunction, validateObject, validateOneOf, validateString } = require('../internal/validate.js');
const { absentModule } = require('../modules/absent.js');
const endpoints = require('../net/endpoints.js');

/** @import { LookupAddress } from '../net/types.js' */
/** @typedef {number | { family?: number | string, all?: boolean, order?: string, verbatim?: boolean } | null} Options */
/** @typedef {(error: Error | null, address?: LookupAddress[] | string, family?: number) => void} Callback */

const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
const ERROR_CODES =
  `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT FILE
  NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(
    /\s+/,
  );

let defaultOrder = 'verbatim';

/** @param {string} hostname @param {Options | undefined} given @param {Callback} callback */
function lookup(hostname, given, callback) {
  validateString(hostname, 'hostname');
  validateFunction(callback, 'callback');
  const options = typeof given === 'number' ? { family: given } : (given ?? {});
  validateObject(options, 'options');
  const family = Number(`${options.family ?? 0}`.replace('IPv', ''));
  validateOneOf(family, typeof given === 'number' ? 'family' : 'options.family', [0, 4, 6]);
  if (hostname === '')
    throw require('../internal/errors.js').invalidArgValue('hostname', hostname, 'must be a non-empty string');
  const order = options.order ?? (options.verbatim == null ? defaultOrder : ORDERS[options.verbatim ? 0 : 1]);
  validateOneOf(order, 'options.order', ORDERS);
  const sign = [0, 1, -1][ORDERS.indexOf(order)];
  endpoints.lookup(hostname, { family, all: true }, (error, answer) => {
    if (error) return nextTick(callback, error);
    const found = /** @type {LookupAddress[]} */ (answer).toSorted(
      (first, second) => sign * (first.family - second.family),
    );
    return options.all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  });
}

/** What `node:dns` and its promises have in common. @param {string} name */
const commonMembers = (name) => ({
  ...absentModule(name),
  ...Object.fromEntries(ERROR_CODES.map((code) => [code, `E${code}`])),
  EOF: 'EOF',
  getDefaultResultOrder: () => defaultOrder,
  /** @param {string} order */
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
});

module.exports = { commonMembers, lookup };
