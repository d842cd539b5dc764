'use strict';
// Where to listen or connect: the arguments that say so, and the look-up of a host's name.

const { isReal } = require('#web/outside.native');
const { unsupported } = require('#web/runtime.native');
const { codedError, describeReceived } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { ipFamily, lookUp } = require('../net.native');

/** @import { Failure } from '../net.native' */
/** @import { Endpoint, LookupAddress, Lookup } from './types.js' */

/** Options that are not simulated, with what to do instead. */
const UNSUPPORTED_OPTIONS = {
  path: 'use a TCP port on localhost',
  fd: 'use a TCP port on localhost',
  onread: "listen for 'data' instead",
  blockList: 'check remoteAddress instead',
  localAddress: 'leave the choice of the address to the system',
  localPort: 'leave the choice of the port to the system',
  ipv6Only: "listen on '::1'",
  reusePort: 'give each server its own port',
};

/** @param {object} options */
function throwIfUnsupported(options) {
  for (const [name, advice] of Object.entries(UNSUPPORTED_OPTIONS)) {
    if (Reflect.get(options, name)) unsupported(`The '${name}' option of node:net`, advice);
  }
}

/**
 * Reads `(options)`, `(path)` or `(port, host)`, and a callback after any of them.
 * @param {any[]} args @returns {[Endpoint, (() => void) | undefined]}
 */
function readEndpoint(args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [
    { port: first === callback ? undefined : first, ...(typeof second === 'string' && { host: second }) },
    callback,
  ];
}

/** @param {number | string} port @param {string} name */
function toPort(port, name) {
  const number = String(port).trim() === '' ? NaN : Number(port);
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number;
  throw codedError(
    RangeError,
    'ERR_SOCKET_BAD_PORT',
    `${name} should be >= 0 and < 65536. Received ${describeReceived(port)}.`,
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
function lookup(host, { family, all }, callback) {
  /** @param {LookupAddress[]} found */
  const give = (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family));
  if (ipFamily(host)) return nextTick(give, [{ address: host, family: ipFamily(host) }]);
  const refusal = isReal() || isThisMachine(host) ? null : outsideHost(host);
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

/** @param {string} hostname */
function notFound(hostname, code = 'ENOTFOUND') {
  const details = { errno: code === 'EAI_AGAIN' ? -3001 : -3008, code, syscall: 'getaddrinfo', hostname };
  return Object.assign(new Error(`getaddrinfo ${code} ${hostname}`), details);
}

/** @param {Failure} failure @param {string} syscall @param {string} [address] @param {number} [port] */
function systemError({ code, errno, description }, syscall, address, port) {
  const where = address === undefined ? '' : ` ${address}${port ? `:${port}` : ''}`;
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
  isThisMachine,
  lookup,
  outsideHost,
  readEndpoint,
  throwIfUnsupported,
  systemError,
  systemLookup,
  toPort,
};
