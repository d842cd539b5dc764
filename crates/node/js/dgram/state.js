'use strict';
// The state of a UDP socket: how far binding and connecting have got, and what waits for them.

const { asBuffer } = require('../buffer/bytes.js');
const { codedError } = require('../internal/errors.js');
const { validateFunction, validateInteger } = require('../internal/validate.js');
const { lookup, outsideHost, systemError, systemLookup } = require('../net/endpoints.js');
const { describe } = require('../net/handles.js');
const { nextTick } = require('../ticks.native');
const { DatagramHandle } = require('./handle.js');

/** @import { EventEmitter } from '../events/types.js' */
/** @import { Address, Failure } from '../net.native' */
/** @typedef {(error?: Error | null, count?: number) => void} Callback */

const INVALID = { code: 'EINVAL', errno: -22, description: 'invalid argument' };
/** What Linux gives a socket. */
const DEFAULT_BUFFER_SIZE = 212_992;

const lists = () => require('../net/block-list.js');

class DatagramState {
  /** Null once it is closed. @type {DatagramHandle | null} */
  handle = new DatagramHandle((received) => this.#onReceived(received));
  /** @type {'unbound' | 'binding' | 'bound'} */
  binding = 'unbound';
  /** @type {'disconnected' | 'connecting' | 'connected'} */
  connection = 'disconnected';
  /** What was asked for before the socket was bound. @type {(() => void)[] | undefined} */
  queue;
  bufferSizes = { receiveBuffer: DEFAULT_BUFFER_SIZE, sendBuffer: DEFAULT_BUFFER_SIZE };
  /** The groups that it has joined. @type {Set<string>} */
  memberships = new Set();
  #socket;
  #options;

  /** @param {EventEmitter} socket @param {Record<string, any>} options */
  constructor(socket, options) {
    if (options.type !== 'udp4' && options.type !== 'udp6') {
      throw codedError(TypeError, 'ERR_SOCKET_BAD_TYPE', 'Bad socket type specified. Valid types are: udp4, udp6');
    }
    if (options.lookup !== undefined) validateFunction(options.lookup, 'lookup');
    for (const name of ['recvBufferSize', 'sendBufferSize']) {
      if (options[name]) validateInteger(options[name], `options.${name}`, 0, 2 ** 32 - 1);
    }
    for (const name of ['receiveBlockList', 'sendBlockList']) {
      if (options[name]) lists().validateBlockList(options[name], `options.${name}`);
    }
    this.#socket = socket;
    this.#options = { ...options };
    this.family = options.type === 'udp4' ? 4 : 6;
    this.everyAddress = this.family === 4 ? '0.0.0.0' : '::';
  }

  get openHandle() {
    if (this.handle) return this.handle;
    throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
  }

  /** @param {string | undefined} host @param {(error: Error | null, address: string) => void} callback */
  #lookUp(host, callback) {
    const name = host || (this.family === 4 ? '127.0.0.1' : '::1');
    const given = this.#options.lookup ?? systemLookup.replacement?.();
    if (given) given(name, this.family, callback);
    else lookup(name, { family: this.family }, /** @type {any} */ (callback));
  }

  /** @param {string | undefined} host @param {number} port */
  bind(host, port) {
    this.binding = 'binding';
    this.#lookUp(host || this.everyAddress, (failure, address) => {
      if (!this.handle) return;
      const error = failure ?? this.bindNow(address, port);
      if (error) this.binding = 'unbound';
      if (error) this.#socket.emit('error', error);
      else this.#socket.emit('listening');
    });
  }

  /** @param {string} address @param {number} port */
  bindNow(address, port) {
    const { ipv6Only, reuseAddr, reusePort, recvBufferSize, sendBufferSize } = this.#options;
    const handle = this.openHandle;
    const failure =
      this.#check(address) ?? handle.bind(address, port, [Boolean(ipv6Only), Boolean(reuseAddr), Boolean(reusePort)]);
    if (failure) return systemError(failure, 'bind', address, port);
    this.binding = 'bound';
    handle.startReceiving();
    if (recvBufferSize) this.setBufferSize('receiveBuffer', recvBufferSize);
    if (sendBufferSize) this.setBufferSize('sendBuffer', sendBufferSize);
    return undefined;
  }

  /** Linux doubles the size. @param {'receiveBuffer' | 'sendBuffer'} name @param {number} size */
  setBufferSize(name, size) {
    this.openHandle.setOption(name, size);
    this.bufferSizes[name] = Math.max(2 * Math.min(size, DEFAULT_BUFFER_SIZE), name === 'sendBuffer' ? 4608 : 2304);
  }

  /** @param {string} address */
  #check(address) {
    return require('../net.native').ipFamily(`${address}`) === this.family ? undefined : INVALID;
  }

  /** @param {() => void} action */
  onceBound(action) {
    if (this.binding === 'bound') return action();
    if (this.queue) return void this.queue.push(action);
    const socket = this.#socket;
    const { errorMonitor } = require('../events.js');
    const take = () => {
      socket.off(errorMonitor, take).off('listening', flush);
      const { queue = [] } = this;
      this.queue = undefined;
      return queue;
    };
    const flush = () => take().forEach((each) => each());
    this.queue = [action];
    socket.on(errorMonitor, take).on('listening', flush);
  }

  /** @param {string | undefined} host @param {number} port @param {Callback} [callback] */
  connect(host, port, callback) {
    const socket = this.#socket;
    if (callback) socket.once('connect', callback);
    this.#lookUp(host, (failure, address) => {
      if (!this.handle) return;
      const error = failure ?? this.connectNow(address, port);
      if (!error) return nextTick(() => socket.emit('connect'));
      this.connection = 'disconnected';
      if (callback) socket.off('connect', callback);
      nextTick(() => (callback ? callback(error) : socket.emit('error', error)));
    });
  }

  /** @param {string} address @param {number} port */
  connectNow(address, port) {
    if (this.#isBlocked('sendBlockList', address)) return lists().blocked(address);
    const failure = this.#check(address) ?? this.openHandle.setPeer([address, port]);
    if (failure) return systemError(failure, 'connect', address, port);
    return void (this.connection = 'connected');
  }

  /** @param {() => Uint8Array} bytes @param {string | undefined} host @param {number | undefined} port @param {Callback} [callback] */
  send(bytes, host, port, callback) {
    if (port === undefined) return this.#sendNow(bytes(), undefined, host, callback);
    this.#lookUp(host, (error, address) => {
      if (error) nextTick(() => (callback ? callback(error) : this.#socket.emit('error', error)));
      else if (!this.#isBlocked('sendBlockList', address)) this.#sendNow(bytes(), [address, port], host, callback);
      else if (callback) nextTick(callback, lists().blocked(address));
    });
  }

  /** @param {Uint8Array} bytes @param {Address | undefined} to @param {string | undefined} host @param {Callback} [callback] */
  #sendNow(bytes, to, host, callback) {
    if (!this.handle) return;
    const outcome = (to && this.#check(to[0])) ?? this.handle.send(bytes, to);
    if (outcome === false) {
      const error = outsideHost(to?.[0] ?? `${this.handle.remoteAddress?.address}`);
      nextTick(() => (callback ? callback(error) : this.#socket.emit('error', error)));
    } else if (callback && outcome === true) nextTick(callback, null, bytes.length);
    else if (callback && outcome !== true) nextTick(callback, systemError(outcome, 'send', host, to?.[1]));
  }

  /** @param {string} list @param {string} address */
  #isBlocked(list, address) {
    return this.#options[list] && lists().isBlocked(this.#options[list], address);
  }

  /** @param {[bytes: Uint8Array, from: Address] | Failure} received */
  #onReceived(received) {
    if (!Array.isArray(received)) return void this.#socket.emit('error', systemError(received, 'recvmsg'));
    const [bytes, from] = received;
    if (this.#isBlocked('receiveBlockList', from[0])) return;
    this.#socket.emit('message', asBuffer(bytes), { ...describe(from), size: bytes.length });
  }
}

module.exports = { DatagramState, INVALID };
