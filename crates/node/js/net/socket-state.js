'use strict';
// The state of a socket: its handle, its idle timer, and the look-up and attempts that connect it.

const { asBuffer } = require('../buffer/bytes.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateString,
} = require('../internal/validate.js');
const { ipFamily } = require('../net.native');
const { setTimeout } = require('../timers.js');
const { lookup, outsideHost, throwIfUnsupported, systemError, systemLookup, toPort } = require('./endpoints.js');
const { Connection } = require('./handles.js');

/** @import { Failure } from '../net.native' */
/** @import { Address, Endpoint, LookupAddress, Socket } from './types.js' */

const ADDRCONFIG = 32;
/** @type {Failure} */
const TIMED_OUT = { code: 'ETIMEDOUT', errno: -110, description: 'connection timed out' };

const kState = Symbol('state');

const defaults = { autoSelectFamily: true, attemptTimeout: 500 };

class SocketState {
  /** The last handle, which outlives `_handle` so that its counts can still be read. @type {Connection | undefined} */
  handle;
  /** Bytes of a write that waits for the connection. */
  bytesHeld = 0;
  closesWithReset = false;
  /** Tells the server that accepted the socket. @type {(() => void) | undefined} */
  onDestroyed;
  /** The HTTP parser, which bypasses the stream if it can. @type {((chunk: any) => void) | undefined} */
  consumer;
  /** The option `onread`. @type {import('./types.js').OnRead | undefined} */
  onread;
  /** Where the next read goes, with `onread`. @type {Uint8Array | undefined} */
  #readBuffer;
  /** @type {import('./block-list.js').BlockList | undefined} */
  blockList;
  /** Options that wait for the connection, or that its handle has. */
  noDelay = false;
  /** The seconds before the first probe. @type {number | undefined} */
  keepAlive;
  /** @type {number | undefined} */
  typeOfService;
  /** @type {Pick<Endpoint, 'localAddress' | 'localPort'>} */
  #local = {};
  #socket;
  /** @type {Address | undefined} */
  #peer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;
  #unsentWhenActive = 0;
  /** How long each address but the last may take to connect. */
  #attemptTimeout = 0;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    Object.defineProperty(socket, kState, { value: this, configurable: true });
  }

  /** @param {Socket} socket @returns {SocketState} */
  static of(socket) {
    return Reflect.get(socket, kState);
  }

  /** The remote address. Once read, it stays available after the socket closes. */
  get peer() {
    return this.#socket.connecting ? this.#peer : (this.#peer ??= this.#socket._handle?.remoteAddress);
  }

  /** @param {Connection} handle */
  attach(handle) {
    this.handle = this.#socket._handle = handle;
    this.#peer = undefined;
    handle.onRead = (received) => this.#onRead(received);
    if (this.onread) this.#renewReadBuffer(handle, this.onread);
    handle.watch();
  }

  /** Gives the socket a connection that has not been tried. */
  renewHandle() {
    this.#socket._handle?.close();
    this.attach(new Connection());
  }

  /** @param {Connection} handle @param {import('./types.js').OnRead} onread */
  #renewReadBuffer(handle, { buffer }) {
    const next = typeof buffer === 'function' ? buffer() : buffer;
    if (next instanceof Uint8Array) handle.readSize = (this.#readBuffer = next).length;
  }

  /** @param {Uint8Array} received @param {import('./types.js').OnRead} onread */
  #fillReadBuffer(received, onread) {
    const [socket, buffer] = [this.#socket, this.#readBuffer ?? received];
    buffer.set(received);
    if (onread.callback.call(socket, received.length, buffer) === false) socket._handle?.setReading(false);
    if (socket._handle) this.#renewReadBuffer(socket._handle, onread);
  }

  /** @param {Uint8Array | Failure} received */
  #onRead(received) {
    const socket = this.#socket;
    this.noteActivity();
    if (!(received instanceof Uint8Array)) socket.destroy(systemError(received, 'read'));
    else if (received.length > 0 && this.onread) this.#fillReadBuffer(received, this.onread);
    else if (received.length > 0) {
      const isSoleReader = socket.readableFlowing && socket.readableLength === 0 && socket.listenerCount('data') === 1;
      if (this.consumer && isSoleReader) this.consumer(asBuffer(received));
      else if (!socket.push(asBuffer(received))) socket._handle?.setReading(false);
    } else if (!socket.readableEnded) {
      socket.push(null);
      socket.read(0);
    }
  }

  /**
   * 0 stops the timer.
   * @param {number} milliseconds
   */
  setIdleTimeout(milliseconds) {
    this.#idleTimer?.close();
    this.#idleTimer = milliseconds > 0 ? setTimeout(() => this.#onIdle(), milliseconds).unref() : undefined;
  }

  noteActivity() {
    this.#unsentWhenActive = this.handle?.unsentBytes ?? 0;
    this.#idleTimer?.refresh();
    if (this.#socket._parent) SocketState.of(this.#socket._parent).noteActivity();
  }

  /** A long write that is making progress counts as activity. */
  #onIdle() {
    const unsent = this.handle?.unsentBytes ?? 0;
    if (unsent > 0 && unsent < this.#unsentWhenActive) this.noteActivity();
    else this.#socket.emit('timeout');
  }

  /** @param {Endpoint} endpoint */
  connect(endpoint) {
    const socket = this.#socket;
    throwIfUnsupported(endpoint);
    const { path, port: given } = endpoint;
    if (given === undefined && path == null)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    if (path) validateString(path, 'options.path');
    else validateEndpoint(endpoint);
    const [host, port] = [endpoint.host || 'localhost', path ? 0 : toPort(given ?? 0, 'Port')];
    this.#attemptTimeout = Math.max(endpoint.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout, 10);
    if (!socket._handle) {
      socket._undestroy();
      this.renewHandle();
    }
    this.noteActivity();
    socket.connecting = true;
    this.#local = { localAddress: endpoint.localAddress, localPort: endpoint.localPort };
    if (path) this.#connectUnix(path);
    else if (ipFamily(host)) nextTick(() => this.#attempt([{ address: host, family: ipFamily(host) }], port, []));
    else this.#lookUp((socket._host = host), port, endpoint);
  }

  /** @param {string} path */
  #connectUnix(path) {
    const socket = this.#socket;
    socket._handle?.connectUnix(path, (failure) => {
      if (!socket.connecting) return;
      socket.connecting = false;
      if (failure) socket.destroy(systemError(failure, 'connect', path));
      else this.#onConnected();
    });
  }

  /** @param {string} host @param {number} port @param {Endpoint} endpoint */
  #lookUp(host, port, { lookup: given, family: named, hints, autoSelectFamily = defaults.autoSelectFamily }) {
    const socket = this.#socket;
    const find = given ?? systemLookup.replacement?.() ?? lookup;
    validateFunction(find, 'options.lookup');
    const family = typeof named === 'string' ? Number(named.slice('IPv'.length)) : named;
    const isEither = family !== 4 && family !== 6;
    const all = autoSelectFamily && isEither && !this.#local.localAddress;
    const options = { family, hints: hints || (isEither ? ADDRCONFIG : 0), ...(all && { all }) };
    find(host, options, (error, answer, answerFamily) => {
      if (all && !socket.connecting) return;
      // As in Node, `all` decides whether the answer is read as a list or as one address.
      const found = /** @type {LookupAddress[]} */ (
        all && !error ? [...answer] : [{ address: answer, family: answerFamily }]
      );
      for (const each of found)
        if (!all || socket.connecting) socket.emit('lookup', error, each.address, each.family, host);
      if (!socket.connecting) return;
      const usable = error ? [] : found.filter((each) => isAddress(each.address) && [4, 6].includes(each.family));
      if (usable.length === 0) return nextTick(() => socket.destroy(error || invalidAnswer(found[0], host, port)));
      this.noteActivity();
      const addresses = interleaveFamilies(usable);
      if (addresses.length > 1) socket.autoSelectFamilyAttemptedAddresses = [];
      this.#attempt(addresses, port, []);
    });
  }

  /**
   * Tries the addresses in turn.
   * @param {LookupAddress[]} addresses
   * @param {number} port
   * @param {Error[]} errors
   */
  #attempt([{ address, family }, ...others], port, errors) {
    const socket = this.#socket;
    if (!socket.connecting) return;
    /** @param {Error} error */
    const goOn = (error) => {
      if (others.length === 0) return void socket.destroy(errors.length > 0 ? aggregate([...errors, error]) : error);
      if (!socket.connecting) return;
      this.renewHandle();
      this.#attempt(others, port, [...errors, error]);
    };
    const lists = this.blockList && require('./block-list.js');
    if (lists?.isBlocked(this.blockList, address)) return goOn(lists.blocked(address));
    socket.emit('connectionAttempt', address, port, family);
    socket.autoSelectFamilyAttemptedAddresses?.push(`${address}:${port}`);
    const giveUp = () => {
      if (!socket.connecting) return;
      socket.emit('connectionAttemptTimeout', address, port, family);
      goOn(systemError(TIMED_OUT, 'connect', address, port));
    };
    /** @param {Failure} [failure] */
    const onOutcome = (failure) => {
      timer?.close();
      socket.connecting = failure !== undefined && others.length > 0;
      if (!failure) return this.#onConnected();
      const error = systemError(failure, 'connect', address, port);
      socket.emit('connectionAttemptFailed', address, port, family, error);
      goOn(error);
    };
    const { localAddress, localPort } = this.#local;
    /** @type {import('../net.native').Address} */
    const from = [localAddress || (family === 4 ? '0.0.0.0' : '::'), localPort || 0];
    const outcome = socket._handle?.connect(address, port, onOutcome, localAddress || localPort ? from : undefined);
    if (outcome === false) socket.destroy(outsideHost(address));
    else if (typeof outcome === 'object') goOn(systemError(outcome, 'bind', ...from));
    const timer = outcome === true && others.length > 0 ? setTimeout(giveUp, this.#attemptTimeout).unref() : undefined;
  }

  #onConnected() {
    const socket = this.#socket;
    this.noteActivity();
    if (this.noDelay) socket._handle?.setNoDelay(true);
    if (this.keepAlive !== undefined) socket._handle?.setKeepAlive(true, this.keepAlive);
    if (this.typeOfService !== undefined) socket._handle?.setOption('typeOfService', this.typeOfService);
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  }
}

/** @param {Endpoint} endpoint */
function validateEndpoint({ host, port, localAddress, localPort, autoSelectFamily, autoSelectFamilyAttemptTimeout }) {
  validateString(host || '', 'options.host');
  if (localAddress && !isAddress(localAddress)) throw invalidAnswer({ address: localAddress, family: 0 }, '', 0);
  if (localPort) validateNumber(localPort, 'options.localPort');
  if (localPort) toPort(localPort, 'options.localPort');
  if (!['undefined', 'number', 'string'].includes(typeof port))
    throw invalidArgType('options.port', ['number', 'string'], port);
  if (autoSelectFamily != null) validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
  if (autoSelectFamilyAttemptTimeout == null) return;
  validateInteger(autoSelectFamilyAttemptTimeout, 'options.autoSelectFamilyAttemptTimeout', 1, 2 ** 31 - 1);
}

/** @param {unknown} address */
const isAddress = (address) => typeof address === 'string' && ipFamily(address) !== 0;

/** @param {LookupAddress | undefined} found @param {string} host @param {number} port */
function invalidAnswer(found, host, port) {
  if (!isAddress(found?.address)) {
    return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${found?.address}`);
  }
  const message = `Invalid address family: ${found?.family} ${host}:${port}`;
  return Object.assign(codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message), { host, port });
}

/** Each address once, alternating between IPv4 and IPv6. @param {LookupAddress[]} found */
function interleaveFamilies(found) {
  const distinct = found.filter((each, index) => found.findIndex(({ address }) => address === each.address) === index);
  const [own, other] = [true, false].map((is) => distinct.filter(({ family }) => (family === found[0].family) === is));
  return [...own.flatMap((each, index) => [each, ...other.slice(index, index + 1)]), ...other.slice(own.length)];
}

/** @param {(Error & { code?: string })[]} errors */
const aggregate = (errors) => Object.assign(new AggregateError(errors), { code: errors[0].code });

module.exports = { SocketState, defaults };
