'use strict';
// `dns.Resolver`, with callbacks and with promises.

const { profile } = require('../internal/profile.js');
const { codedError, invalidArgValue } = require('../internal/errors.js');
const { validateArray, validateFunction, validateInteger, validateString } = require('../internal/validate.js');
const { ipFamily, parseAddress } = require('../net.native');

/** @import { Address } from '../net.native' */
/** @typedef {(error: Error | null, result?: unknown) => void} Callback */

/** What follows `resolve` in the name of each method. */
const SUFFIXES = {
  A: '4',
  AAAA: '6',
  ANY: 'Any',
  CAA: 'Caa',
  CNAME: 'Cname',
  MX: 'Mx',
  NAPTR: 'Naptr',
  NS: 'Ns',
  PTR: 'Ptr',
  SOA: 'Soa',
  SRV: 'Srv',
  TLSA: 'Tlsa',
  TXT: 'Txt',
};
const METHODS = [
  'getServers',
  'setServers',
  'resolve',
  'reverse',
  ...Object.values(SUFFIXES).map((suffix) => `resolve${suffix}`),
];
const kChannel = Symbol('channel');

/** @param {string} text @param {number} index @returns {Address} */
function readServer(text, index) {
  validateString(text, `servers[${index}]`);
  const [, address = text, port] = ipFamily(text)
    ? []
    : (/^\[([^[\]]*)\](?::(\d+))?/.exec(text) ?? /^(.+):(\d+)$/.exec(text) ?? []);
  const [canonical] = parseAddress(address) ?? [];
  if (canonical) return [canonical, Number(port) || require('./channel.js').DNS_PORT];
  throw codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${text}`);
}

class ResolverBase {
  /** @param {{ timeout?: number, tries?: number, maxTimeout?: number }} [options] */
  constructor(options = undefined) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInteger(timeout, 'options.timeout', -1, 2 ** 31 - 1);
    validateInteger(tries, 'options.tries', 1, 2 ** 31 - 1);
    validateInteger(maxTimeout, 'options.maxTimeout', 0, 2 ** 32 - 1);
    this[kChannel] = new (require('./channel.js').Channel)(timeout, tries, maxTimeout);
  }

  cancel() {
    for (const finish of this[kChannel].queries) finish('ECANCELLED');
  }

  getServers() {
    return this[kChannel].servers.map(([address, port]) => {
      if (port === require('./channel.js').DNS_PORT) return address;
      return address.includes(':') ? `[${address}]:${port}` : `${address}:${port}`;
    });
  }

  /** @param {string[]} servers */
  setServers(servers) {
    validateArray(servers, 'servers');
    const parsed = servers.flatMap((text, index) => [readServer(text, index)]);
    if (this[kChannel].queries.size > 0) {
      throw codedError(
        Error,
        'ERR_DNS_SET_SERVERS_FAILED',
        `c-ares failed to set servers: "There are pending queries." [${servers}]`,
      );
    }
    this[kChannel].ownServers = parsed;
  }

  /** @param {string} first @param {string} [second] */
  setLocalAddress(first, second) {
    validateString(first, 'ipv4');
    if (second !== undefined) validateString(second, 'ipv6');
    const addresses = second === undefined ? [first] : [first, second];
    const families = new Set(addresses.map(ipFamily));
    if (families.has(0) || families.size < addresses.length)
      throw invalidArgValue('address', addresses, 'must be one address of each family');
    this[kChannel].localAddresses = addresses;
  }
}

/** @param {string} type @param {{ type: string, ttl: number, value: any }[]} answers @param {boolean} showsTtl */
function present(type, answers, showsTtl) {
  if (type === 'ANY') {
    return answers.map(({ type: own, ttl, value }) => {
      if (own === 'A' || own === 'AAAA') return { address: value, ttl, type: own };
      return { ...(own === 'TXT' ? { entries: value } : typeof value === 'string' ? { value } : value), type: own };
    });
  }
  return answers.flatMap(({ type: own, ttl, value }) => {
    if (own !== type) return [];
    if (showsTtl && (type === 'A' || type === 'AAAA')) return { address: value, ttl };
    return ['MX', 'SRV', 'CAA'].includes(type) && !profile.lacksMembersOf24 ? { ...value, type } : [value];
  });
}

/** @param {ResolverBase} resolver @param {string} name @param {string} type @param {{ syscall: string, hostname: string, ttl?: boolean }} request @param {Callback} callback */
function query(resolver, name, type, { syscall, hostname, ttl = false }, callback) {
  const ascii = /[^\0-\x7f]/.test(name) ? require('../url.js').domainToASCII(name) : name;
  resolver[kChannel].query(ascii, type, (outcome) => {
    if (outcome instanceof Error) return callback(outcome);
    const answers = typeof outcome === 'string' ? undefined : require('./messages.js').readAnswers(outcome);
    const found = answers && present(type, answers, ttl);
    if (found?.length) return callback(null, type === 'SOA' ? found[0] : found);
    const code = typeof outcome === 'string' ? outcome : found ? 'ENODATA' : 'EBADRESP';
    callback(Object.assign(new Error(`${syscall} ${code} ${hostname}`), { errno: undefined, code, syscall, hostname }));
  });
}

/** @param {ResolverBase} resolver @param {string} address @returns {(callback: Callback) => void} */
function prepareReverse(resolver, address) {
  const [syscall, bytes] = ['getHostByAddr', parseAddress(address)?.[1]];
  if (!bytes)
    throw Object.assign(new Error(`${syscall} EINVAL ${address}`), {
      errno: -22,
      code: 'EINVAL',
      syscall,
      hostname: address,
    });
  // The hosts file answers, and Node gives only the aliases that it lists after `localhost`.
  if (address === '127.0.0.1')
    return (callback) => require('../net/own-immediates.js').setOwnImmediate(() => callback(null, []));
  const digits = [...bytes].flatMap((byte) =>
    bytes.length === 4 ? [`${byte}`] : [...byte.toString(16).padStart(2, '0')],
  );
  const name = `${digits.reverse().join('.')}.${bytes.length === 4 ? 'in-addr' : 'ip6'}.arpa`;
  return (callback) => query(resolver, name, 'PTR', { syscall, hostname: address }, callback);
}

/** @param {(start: (callback: Callback) => void, callback: any) => unknown} run Starts a query, and gives what its method returns. */
function defineResolver(run) {
  class Resolver extends ResolverBase {
    /** @param {string} hostname @param {any} [type] @param {Callback} [callback] */
    resolve(hostname, type = 'A', callback = undefined) {
      if (typeof type === 'function') [type, callback] = ['A', type];
      validateString(type, 'rrtype');
      if (!Object.hasOwn(SUFFIXES, type)) throw invalidArgValue('rrtype', type);
      return Reflect.get(Resolver.prototype, `resolve${Reflect.get(SUFFIXES, type)}`).call(this, hostname, callback);
    }

    /** @param {string} address @param {Callback} [callback] */
    reverse(address, callback) {
      validateString(address, 'name');
      return run((done) => prepareReverse(this, address)(done), callback);
    }
  }
  for (const [type, suffix] of Object.entries(SUFFIXES)) {
    const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
    /** @this {Resolver} @param {string} hostname @param {any[]} rest */
    function resolve(hostname, ...rest) {
      validateString(hostname, 'name');
      return run((done) => query(this, hostname, type, { syscall, hostname, ttl: rest[0]?.ttl }, done), rest.at(-1));
    }
    Reflect.set(Resolver.prototype, `resolve${suffix}`, resolve);
  }
  return Resolver;
}

/** The resolver of the module's own functions. @type {ResolverBase | undefined} */
let shared;

/** The class, and the functions that use the default resolver. @param {Parameters<typeof defineResolver>[0]} run */
function resolverMembers(run) {
  const Resolver = defineResolver(run);
  /** @param {string} name */
  const forward =
    (name) =>
    (/** @type {unknown[]} */ ...args) => {
      // Queries under way keep their servers.
      const resolver = name === 'setServers' ? new ResolverBase() : (shared ?? new ResolverBase());
      const result = Reflect.get(Resolver.prototype, name).apply(resolver, args);
      shared = resolver;
      return result;
    };
  return { Resolver, ...Object.fromEntries(METHODS.map((name) => [name, forward(name)])) };
}

const withCallbacks = () =>
  resolverMembers((start, callback) => {
    validateFunction(callback, 'callback');
    start(callback);
    return {};
  });

const withPromises = () =>
  resolverMembers(
    (start) => new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result)))),
  );

module.exports = { withCallbacks, withPromises };
