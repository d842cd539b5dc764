'use strict';
// A socket's private side: its handle, its idle timer, and the way from a host's name to a connection.

const { asBuffer } = require('../buffer/bytes.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateFunction, validateString } = require('../internal/validate.js');
const { ipFamily } = require('../net.native');
const { setTimeout } = require('../timers.js');
const { lookup, outsideHost, refuseMissingOptions, systemError, systemLookup, toPort } = require('./endpoints.js');
const { Connection } = require('./handles.js');

/** @import { Failure } from '../net.native' */
/** @import { Address, Endpoint, Found, Socket } from './types.js' */

const ADDRCONFIG = 32;

const link = Symbol('link');

const defaults = { autoSelectFamily: true, attemptTimeout: 500 };

class Link {
  /** The last handle, which outlives `_handle` so that its counts can still be read. @type {Connection | undefined} */
  handle;
  /** Bytes of a write that waits for the connection. */
  bytesHeld = 0;
  closesWithReset = false;
  /** Tells the server that accepted the socket. @type {(() => void) | undefined} */
  onDestroyed;
  /** The socket's only reader, which takes bytes straight from poll. @type {((chunk: any) => void) | undefined} */
  shortcut;
  #socket;
  /** @type {Address | undefined} */
  #peer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;
  #unsentWhenActive = 0;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    Object.defineProperty(socket, link, { value: this, configurable: true });
  }

  /** @param {Socket} socket @returns {Link} */
  static of(socket) {
    return Reflect.get(socket, link);
  }

  /** Once it has been asked for, it is remembered past the close. */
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
      if (this.shortcut && isSoleReader) this.shortcut(asBuffer(received));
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

  /** A long write that is getting on counts as activity. */
  #onIdle() {
    const unsent = this.handle?.unsentBytes ?? 0;
    if (unsent > 0 && unsent < this.#unsentWhenActive) this.noteActivity();
    else this.#socket.emit('timeout');
  }

  /** @param {Endpoint} endpoint */
  connect(endpoint) {
    const socket = this.#socket;
    refuseMissingOptions(endpoint);
    const { port: given } = endpoint;
    if (given === undefined)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    if (typeof given !== 'number' && typeof given !== 'string')
      throw invalidArgType('options.port', ['number', 'string'], given);
    const [host, port] = [endpoint.host || 'localhost', toPort(given, 'Port')];
    validateString(host, 'options.host');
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
      // As in Node, an answer in the other form is not recognised.
      const found = /** @type {Found[]} */ (all && !error ? [...answer] : [{ address: answer, family: answerFamily }]);
      for (const each of found)
        if (!all || socket.connecting) socket.emit('lookup', error, each.address, each.family, host);
      if (!socket.connecting) return;
      const usable = error ? [] : found.filter((each) => isAddress(each.address) && [4, 6].includes(each.family));
      if (usable.length === 0) return nextTick(() => socket.destroy(error || invalidAnswer(found[0], host, port)));
      this.noteActivity();
      this.#attempt(inTurns(usable), port, []);
    });
  }

  /**
   * Tries the addresses in turn.
   * @param {Found[]} addresses
   * @param {number} port
   * @param {Error[]} errors
   */
  #attempt([{ address, family }, ...others], port, errors) {
    const socket = this.#socket;
    if (!socket.connecting) return;
    socket.emit('connectionAttempt', address, port, family);
    /** @param {Failure} [failure] */
    const onOutcome = (failure) => {
      socket.connecting = failure !== undefined && others.length > 0;
      if (!failure) return this.#onConnected();
      const error = systemError(failure, 'connect', address, port);
      socket.emit('connectionAttemptFailed', address, port, family, error);
      if (!socket.connecting) return void socket.destroy(errors.length > 0 ? together([...errors, error]) : error);
      socket._handle?.close();
      this.attach(new Connection());
      this.#attempt(others, port, [...errors, error]);
    };
    if (socket._handle?.connect(address, port, onOutcome) === false) socket.destroy(outsideHost(address));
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

/** @param {Found | undefined} found @param {string} host @param {number} port */
function invalidAnswer(found, host, port) {
  if (!isAddress(found?.address)) {
    return codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${found?.address}`);
  }
  const message = `Invalid address family: ${found?.family} ${host}:${port}`;
  return Object.assign(codedError(RangeError, 'ERR_INVALID_ADDRESS_FAMILY', message), { host, port });
}

/** Each address once, with the two families taking turns. @param {Found[]} found */
function inTurns(found) {
  const distinct = found.filter((each, index) => found.findIndex(({ address }) => address === each.address) === index);
  const [own, other] = [true, false].map((is) => distinct.filter(({ family }) => (family === found[0].family) === is));
  return [...own.flatMap((each, index) => [each, ...other.slice(index, index + 1)]), ...other.slice(own.length)];
}

/** @param {(Error & { code?: string })[]} errors */
const together = (errors) => Object.assign(new AggregateError(errors), { code: errors[0].code });

module.exports = { Link, defaults };
