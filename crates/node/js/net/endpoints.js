'use strict';
// Where to listen or connect: the arguments that say so, and the look-up of a host's name.

const { unsupported } = require('#web/runtime.native');
const { codedError, describeReceived } = require('../internal/errors.js');
const { nextTick } = require('../internal/next-tick.js');
const { ipFamily } = require('../net.native');

/** @import { Failure } from '../net.native' */
/** @import { Endpoint, Lookup } from './types.js' */

/** Options that are not simulated, with what to do instead. */
const MISSING_OPTIONS = {
  path: 'Unix sockets are not simulated, so use a TCP port on localhost',
  fd: 'use a TCP port on localhost',
  onread: "listen for 'data' instead",
  blockList: 'check remoteAddress instead',
  localAddress: 'leave the choice of the address to the system',
  localPort: 'leave the choice of the port to the system',
  ipv6Only: "listen on '::1'",
  reusePort: 'give each server its own port',
};

/** @param {object} options */
function refuseMissingOptions(options) {
  for (const [name, advice] of Object.entries(MISSING_OPTIONS)) {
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
 * The named error for a host that is not this machine.
 * @param {string} host
 * @returns {Error}
 */
function outsideHost(host) {
  try {
    return unsupported(
      `Reaching ${host}`,
      'the simulated network holds only the servers that the program starts on localhost',
    );
  } catch (error) {
    return error;
  }
}

/** An address is answered on a tick, and a name after a trip to the thread pool. @type {Lookup} */
function lookup(host, { family }, callback) {
  if (ipFamily(host)) return nextTick(callback, null, [{ address: host, family: ipFamily(host) }]);
  const error = /^(?:.+\.)?localhost\.?$/i.test(host) ? null : outsideHost(host);
  const found = family === 6 ? { address: '::1', family } : { address: '127.0.0.1', family: 4 };
  require('../fs.native').roundTrip('lookup', () => callback(error, [found]));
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

module.exports = { lookup, outsideHost, readEndpoint, refuseMissingOptions, systemError, toPort };
