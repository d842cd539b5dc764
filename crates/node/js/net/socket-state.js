'use strict';
// The state of a socket: its handle, its idle timer, and the look-up and attempts that connect it.

const { asBuffer } = require('../buffer/bytes.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateFunction, validateInteger, validateString } = require('../internal/validate.js');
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
    handle.watch();
  }

  /** @param {Uint8Array | Failure} received */
  #onRead(received) {
    const socket = this.#socket;
    this.noteActivity();
    if (!(received instanceof Uint8Array)) socket.destroy(systemError(received, 'read'));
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
    const { port: given } = endpoint;
    if (given === undefined)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    if (typeof given !== 'number' && typeof given !== 'string')
      throw invalidArgType('options.port', ['number', 'string'], given);
    const [host, port] = [endpoint.host || 'localhost', toPort(given, 'Port')];
    validateString(host, 'options.host');
    const attemptTimeout = endpoint.autoSelectFamilyAttemptTimeout ?? defaults.attemptTimeout;
    validateInteger(attemptTimeout, 'options.autoSelectFamilyAttemptTimeout', 1, 2 ** 31 - 1);
    this.#attemptTimeout = Math.max(attemptTimeout, 10);
    if (!socket._handle) {
      socket._undestroy();
      this.attach(new Connection());
    }
    this.noteActivity();
    socket.connecting = true;
    if (ipFamily(host)) nextTick(() => this.#attempt([{ address: host, family: ipFamily(host) }], port, []));
    else this.#lookUp(host, port, endpoint);
  }

  /** @param {string} host @param {number} port @param {Endpoint} endpoint */
  #lookUp(host, port, { lookup: given, family: named, hints, autoSelectFamily = defaults.autoSelectFamily }) {
    const socket = this.#socket;
    const find = given ?? systemLookup.replacement?.() ?? lookup;
    validateFunction(find, 'options.lookup');
    const family = typeof named === 'string' ? Number(named.slice('IPv'.length)) : named;
    const isEither = family !== 4 && family !== 6;
    const all = autoSelectFamily && isEither;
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
      this.#attempt(interleaveFamilies(usable), port, []);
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
    socket.emit('connectionAttempt', address, port, family);
    /** @param {Error} error */
    const tryNext = (error) => {
      socket._handle?.close();
      this.attach(new Connection());
      this.#attempt(others, port, [...errors, error]);
    };
    const giveUp = () => {
      if (socket._handle !== handle) return;
      socket.emit('connectionAttemptTimeout', address, port, family);
      if (socket.connecting) tryNext(systemError(TIMED_OUT, 'connect', address, port));
    };
    /** @param {Failure} [failure] */
    const onOutcome = (failure) => {
      timer?.close();
      socket.connecting = failure !== undefined && others.length > 0;
      if (!failure) return this.#onConnected();
      const error = systemError(failure, 'connect', address, port);
      socket.emit('connectionAttemptFailed', address, port, family, error);
      if (socket.connecting) tryNext(error);
      else socket.destroy(errors.length > 0 ? aggregate([...errors, error]) : error);
    };
    const handle = socket._handle;
    if (handle?.connect(address, port, onOutcome) === false) return void socket.destroy(outsideHost(address));
    const timer = others.length > 0 ? setTimeout(giveUp, this.#attemptTimeout).unref() : undefined;
  }

  #onConnected() {
    const socket = this.#socket;
    this.noteActivity();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  }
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
