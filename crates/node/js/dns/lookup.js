'use strict';
// `dns.lookup` and `dns.lookupService`, which ask the system.

const { isReal } = require('#web/outside.native');
const { unsupported } = require('#web/runtime.native');
const { invalidArgValue, missingArgs } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateFunction, validateObject, validateOneOf, validateString } = require('../internal/validate.js');
const { ipFamily, lookUp } = require('../net.native');
const endpoints = require('../net/endpoints.js');

/** @import { LookupAddress } from '../net/types.js' */
/** @typedef {number | { family?: number | string, hints?: number, all?: boolean, order?: string, verbatim?: boolean } | null} Options */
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
  if (hostname === '') throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  const order = options.order ?? (options.verbatim == null ? defaultOrder : ORDERS[options.verbatim ? 0 : 1]);
  validateOneOf(order, 'options.order', ORDERS);
  const sign = [0, 1, -1][ORDERS.indexOf(order)];
  endpoints.lookup(hostname, { family, hints: options.hints ?? 0, all: true }, (error, answer) => {
    if (error) return nextTick(callback, error);
    const found = /** @type {LookupAddress[]} */ (answer).toSorted(
      (first, second) => sign * (first.family - second.family),
    );
    return options.all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  });
}

/** The names that `/etc/services` gives to well-known ports. @type {Record<number, string>} */
const SERVICES = { 21: 'ftp', 22: 'ssh', 23: 'telnet', 25: 'smtp', 53: 'domain', 80: 'http', 443: 'https' };

/** @param {any[]} args @param {(error: Error | null, hostname?: string, service?: string) => void} callback */
function lookupService(args, callback) {
  if (args.length < 2) throw missingArgs('address', 'port');
  const [address] = args;
  if (!ipFamily(`${address}`)) throw invalidArgValue('address', address);
  const port = endpoints.toPort(args[1], 'Port');
  validateFunction(callback, 'callback');
  if (!endpoints.isThisMachine(address) && isReal())
    unsupported('dns.lookupService for another machine', 'use dns.reverse');
  const refusal = endpoints.isThisMachine(address) ? null : endpoints.outsideHost(address);
  lookUp('localhost', () => (refusal ? callback(refusal) : callback(null, 'localhost', SERVICES[port] ?? `${port}`)));
}

/** What `node:dns` and its promises have in common. */
const commonMembers = () => ({
  ...Object.fromEntries(ERROR_CODES.map((code) => [code, `E${code}`])),
  EOF: 'EOF',
  getDefaultResultOrder: () => defaultOrder,
  /** @param {string} order */
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
});

module.exports = { commonMembers, lookup, lookupService };
