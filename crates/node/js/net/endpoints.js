'use strict';
// Where to listen or connect: the arguments that say so, and the look-up of a host's name.

const { isReal } = require('#web/outside.native');
const { unsupported } = require('#web/runtime.native');
const { codedError, describeReceived, invalidArgValue } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { ipFamily, lookUp } = require('../net.native');

/** @import { Failure } from '../net.native' */
/** @import { Endpoint, LookupAddress, Lookup } from './types.js' */

/** Marks what `readEndpoint` has returned, which packages that patch `connect` pass on. */
const kNormalized = Symbol('normalizedArgs');
/** `ADDRCONFIG`, `ALL` and `V4MAPPED`. */
const ALL_HINTS = 32 | 16 | 8;

/** @param {{ fd?: unknown }} options */
function throwIfUnsupported({ fd }) {
  if (typeof fd === 'number' && fd >= 0) unsupported("The 'fd' option of node:net", 'use a port or a path');
}

/**
 * Reads `(options)`, `(path)` or `(port, host)`, and a callback after any of them.
 * @param {any[]} args @returns {[Endpoint, (() => void) | null]}
 */
function readEndpoint(args) {
  const [first, second] = args;
  if (Array.isArray(first) && kNormalized in first) return /** @type {any} */ (first);
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : null;
  /** @type {Endpoint} */
  let endpoint = first;
  if (isPath(first)) endpoint = { path: first };
  else if (typeof first !== 'object' || first === null) {
    endpoint = {
      port: callback && first === callback ? undefined : first,
      ...(typeof second === 'string' && { host: second }),
    };
  }
  return Object.assign(/** @type {[Endpoint, any]} */ ([endpoint, callback]), { [kNormalized]: true });
}

/** @param {unknown} value @returns {value is string} */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/** @param {unknown} port @param {string} name */
function toPort(port, name, lowest = 0) {
  const number = typeof port === 'number' || (typeof port === 'string' && port.trim()) ? Number(port) : NaN;
  if (Number.isInteger(number) && number >= lowest && number <= 0xffff) return number;
  throw codedError(
    RangeError,
    'ERR_SOCKET_BAD_PORT',
    `${name} should be ${lowest ? '>' : '>='} 0 and < 65536. Received ${describeReceived(port)}.`,
  );
}

/**
 * The "unsupported" error for a host that is not this machine.
 * @param {string} host
 * @returns {Error}
 */
function outsideHost(host) {
  try {
    return unsupported(
      `Reaching ${host}`,
      'the simulated network holds only the servers that the program starts on localhost. Use --real to reach others',
    );
  } catch (error) {
    return error;
  }
}

/** An address is answered on a tick, and a name after a work request. @type {Lookup} */
function lookup(host, { family, all, hints = 0 }, callback) {
  if ((hints & ~ALL_HINTS) !== 0) throw invalidArgValue('hints', hints);
  /** @param {LookupAddress[]} found */
  const give = (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family));
  if (ipFamily(host)) return nextTick(give, [{ address: host, family: ipFamily(host) }]);
  let refusal = null;
  if (!isReal() && !isThisMachine(host)) refusal = isNowhere(host) ? notFound(host) : outsideHost(host);
  lookUp(host, (_, { 0: addresses, 1: code }) => {
    if (!isReal() && family === 6) addresses = ['::1'];
    const found = addresses.map((address) => ({ address, family: ipFamily(address) }));
    const wanted = found.filter((each) => (family !== 4 && family !== 6) || each.family === family);
    if (refusal || wanted.length === 0) Reflect.apply(callback, undefined, [refusal ?? notFound(host, code)]);
    else give(wanted);
  });
}

/** `replacement` gives what the program has put in the place of `dns.lookup`. @type {{ replacement?: () => Lookup | undefined }} */
const systemLookup = {};

/** @param {string} host */
const isThisMachine = (host) => /^(?:(?:.+\.)?localhost\.?|(?:::ffff:)?127(?:\.\d+){3}|::1?|0\.0\.0\.0)$/i.test(host);

/** Whether no host can have this name: RFC 6761 reserves `.invalid`, and DNS limits labels. @param {string} host */
const isNowhere = (host) => /(?:^|\.)invalid\.?$|[^.]{64}|^\.|\.\.|[\s*]/i.test(host) || host.length > 254;

/** @param {string} hostname */
function notFound(hostname, code = 'ENOTFOUND') {
  const details = { errno: code === 'EAI_AGAIN' ? -3001 : -3008, code, syscall: 'getaddrinfo', hostname };
  return Object.assign(new Error(`getaddrinfo ${code} ${hostname}`), details);
}

/** @param {Failure} failure @param {string} syscall @param {string} [address] @param {number} [port] */
function systemError({ code, errno, description }, syscall, address, port) {
  const where = address === undefined ? '' : ` ${address}${Number(port) > 0 ? `:${port}` : ''}`;
  if (syscall === 'listen') {
    return Object.assign(
      new Error(`listen ${code}: ${description}${where}`),
      { code, errno, syscall, address },
      port && { port },
    );
  }
  return Object.assign(
    new Error(`${syscall} ${code}${where}`),
    { errno, code, syscall },
    address && { address },
    port && { port },
  );
}

module.exports = {
  isNowhere,
  isPath,
  isThisMachine,
  lookup,
  outsideHost,
  readEndpoint,
  throwIfUnsupported,
  systemError,
  systemLookup,
  toPort,
};
