'use strict';
// `node:dgram`.

const { Buffer } = require('./buffer.js');
const { publishTo } = require('./diagnostics_channel/channel.js');
const { DatagramState, INVALID } = require('./dgram/state.js');
const EventEmitter = require('./events.js');
const { codedError, invalidArgType, missingArgs } = require('./internal/errors.js');
const { validateAbortSignal, validateNumber, validateString } = require('./internal/validate.js');
const { ipFamily } = require('./net.native');
const { systemError, throwIfUnsupported, toPort } = require('./net/endpoints.js');
const { defineClass } = require('./stream/base.js');
const { nextTick } = require('./ticks.native');

/** @import { Callback } from './dgram/state.js' */
/** @typedef {import('./events/types.js').EventEmitter & { type: string, bind: Function, close: Function, send: Function }} Self */

const kState = Symbol('state');
const NO_SOCKET = { code: 'EBADF', errno: -9, description: 'bad file descriptor' };
const IN_USE = { code: 'EADDRINUSE', errno: -98, description: 'address already in use' };
const NOT_AVAILABLE = { code: 'EADDRNOTAVAIL', errno: -99, description: 'address not available' };
const KINDS_OF_DATA = ['Buffer', 'TypedArray', 'DataView', 'string'];

/** @param {object} socket @returns {DatagramState} */
const stateOf = (socket) => Reflect.get(socket, kState);

const isConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');
const notConnected = () => codedError(Error, 'ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');

/** @this {Self} @param {any} type @param {() => void} [listener] */
function Socket(type, listener) {
  Reflect.apply(EventEmitter, this, []);
  const options = typeof type === 'object' && type !== null ? type : { type };
  Object.defineProperty(this, kState, { value: new DatagramState(this, options) });
  this.type = options.type;
  if (typeof listener === 'function') this.on('message', listener);
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  const abort = () => stateOf(this).handle && this.close();
  if (signal?.aborted) abort();
  else if (signal) this.once('close', require('./events/targets.js').subscribe(signal, 'abort', abort, true));
  publishTo('udp.socket', { socket: this });
}

/** @param {unknown} data */
function toBytes(data, name = 'buffer', shown = data) {
  if (typeof data === 'string') return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw invalidArgType(name, KINDS_OF_DATA, shown);
}

/** @param {unknown} data @param {number} offset @param {number} length */
function slice(data, offset, length) {
  const [bytes, start, count] = [toBytes(data), offset >>> 0, length >>> 0];
  if (start + count <= bytes.length) return bytes.subarray(start, start + count);
  const name = start > bytes.length ? 'offset' : 'length';
  throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${name}" is outside of buffer bounds`);
}

/** @param {DatagramState} state */
function requireUnbound(state) {
  if (state.openHandle && state.binding !== 'unbound')
    throw codedError(Error, 'ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
}

/** @param {object} socket @param {string} syscall @param {string} name @param {unknown} value */
function setOption(socket, syscall, name, value, isValid = true) {
  const state = stateOf(socket);
  const handle = state.openHandle;
  const failure = !isValid ? INVALID : state.binding === 'bound' ? handle.setOption(name, value) : NO_SOCKET;
  if (failure) throw systemError(failure, syscall);
}

/** @param {object} socket @param {string} syscall @param {string} group @param {string} [local] @param {string} [source] */
function setMembership(socket, syscall, group, local, source) {
  const state = stateOf(socket);
  const [handle, joins, key] = [state.openHandle, syscall.startsWith('add'), `${[group, local, source]}`];
  if (source === undefined && !group) throw missingArgs('multicastAddress');
  const isGroup = ipFamily(`${group}`) && /^(?:2(?:2[4-9]|3\d)\.|ff..:)/i.test(group);
  if (!isGroup || [local, source].some((each) => each != null && !ipFamily(each))) throw systemError(INVALID, syscall);
  if (state.binding === 'unbound') state.bindNow(state.everyAddress, 0);
  if (state.memberships.has(key) === joins) throw systemError(joins ? IN_USE : NOT_AVAILABLE, syscall);
  const failure = handle.setOption('membership', [joins, group, local, source]);
  if (failure) throw systemError(failure, syscall);
  state.memberships[joins ? 'add' : 'delete'](key);
}

/** @param {object} socket @param {string} syscall @param {string} source @param {string} group @param {string} [local] */
function setSourceMembership(socket, syscall, source, group, local) {
  void stateOf(socket).openHandle;
  validateString(source, 'sourceAddress');
  validateString(group, 'groupAddress');
  setMembership(socket, syscall, group, local, source);
}

/** Sets it, unless `size` is 0. @param {object} socket @param {'receiveBuffer' | 'sendBuffer'} name @param {number} size */
function bufferSize(socket, name, size) {
  const state = stateOf(socket);
  if (size >>> 0 !== size)
    throw codedError(TypeError, 'ERR_SOCKET_BAD_BUFFER_SIZE', 'Buffer size must be a positive integer');
  if (state.binding !== 'bound' || size >= 2 ** 31) {
    const { code, errno, description: message } = size >= 2 ** 31 ? INVALID : NO_SOCKET;
    const syscall = name === 'sendBuffer' ? 'uv_send_buffer_size' : 'uv_recv_buffer_size';
    const error = codedError(
      Error,
      'ERR_SOCKET_BUFFER_SIZE',
      `Could not get or set buffer size: ${syscall} returned ${code} (${message})`,
    );
    throw Object.assign(error, { name: 'SystemError', info: { errno, code, message, syscall }, errno, syscall });
  }
  if (size > 0) state.setBufferSize(name, size);
  return state.bufferSizes[name];
}

/** @type {ThisType<Self> & Record<string | symbol, (...args: any[]) => unknown>} */
const members = {
  bind(...args) {
    const [state, [first, second], callback] = [stateOf(this), args, args.at(-1)];
    requireUnbound(state);
    const isOptions = typeof first === 'object' && first !== null;
    if (isOptions) throwIfUnsupported(first);
    if (typeof callback === 'function') {
      const stop = () => void this.off('error', stop).off('listening', onListening);
      const onListening = () => {
        stop();
        callback.call(this);
      };
      this.on('error', stop).on('listening', onListening);
    }
    const [port, address] = isOptions ? [first.port, first.address] : [first, second];
    state.bind(typeof address === 'string' ? address : undefined, port & 0xffff);
    return this;
  },

  bindSync({ port = 0, address = undefined } = {}) {
    const state = stateOf(this);
    requireUnbound(state);
    const error = state.bindNow(address ?? state.everyAddress, toPort(port, 'options.port'));
    if (error) throw error;
    nextTick(() => state.handle && this.emit('listening'));
    return state.openHandle.localAddress;
  },

  connect(given, address = '', callback = undefined) {
    const [state, port] = [stateOf(this), toPort(given, 'Port', 1)];
    if (typeof address === 'function') [address, callback] = ['', address];
    validateString(address, 'address');
    if (state.connection !== 'disconnected') throw isConnected();
    state.connection = 'connecting';
    if (state.binding === 'unbound') this.bind({ port: 0, exclusive: true }, null);
    state.onceBound(() => state.connect(address, port, callback));
  },

  connectSync(given, address) {
    const [state, port] = [stateOf(this), toPort(given, 'Port', 1)];
    if (state.connection !== 'disconnected') throw isConnected();
    if (state.binding === 'unbound') members.bindSync.call(this);
    const error = state.connectNow(address || (state.family === 4 ? '127.0.0.1' : '::1'), port);
    if (error) throw error;
    nextTick(() => state.handle && this.emit('connect'));
  },

  disconnect() {
    const state = stateOf(this);
    if (state.connection !== 'connected') throw notConnected();
    state.openHandle.setPeer();
    state.connection = 'disconnected';
  },

  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  },

  send(data, ...rest) {
    const state = stateOf(this);
    const hasPeer = state.connection === 'connected';
    const hasRange = hasPeer ? typeof rest[1] === 'number' : rest[3] || (rest[2] && typeof rest[2] !== 'function');
    if (hasRange) data = slice(data, rest.shift(), rest.shift());
    const at = rest.findIndex((each) => typeof each === 'function');
    /** @type {Callback | undefined} */
    const callback = rest[at];
    const [port, address] = at < 0 ? rest : rest.slice(0, at);
    const parts = Array.isArray(data)
      ? data.map((each) => toBytes(each, 'buffer list arguments', data))
      : [toBytes(data)];
    if (hasPeer && (hasRange ? port || address : typeof port === 'number')) throw isConnected();
    const number = hasPeer ? undefined : toPort(port, 'Port', 1);
    if (address != null) validateString(address, 'address');
    if (state.openHandle && state.binding === 'unbound') this.bind({ port: 0, exclusive: true }, null);
    state.onceBound(() =>
      state.send(() => (parts.length === 1 ? parts[0] : Buffer.concat(parts)), address, number, callback),
    );
  },

  close(callback) {
    const state = stateOf(this);
    if (typeof callback === 'function') this.on('close', callback);
    if (state.queue) state.queue.push(() => this.close());
    else {
      state.openHandle.close();
      state.handle = null;
      nextTick(() => this.emit('close'));
    }
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (stateOf(this).handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    const found = stateOf(this).openHandle.localAddress;
    if (found) return found;
    throw systemError(NO_SOCKET, 'getsockname');
  },

  remoteAddress() {
    const state = stateOf(this);
    if (state.openHandle && state.connection !== 'connected') throw notConnected();
    return state.openHandle.remoteAddress;
  },

  setBroadcast(isOn) {
    setOption(this, 'setBroadcast', 'broadcast', Boolean(isOn));
  },

  setTTL(hops) {
    validateNumber(hops, 'ttl');
    setOption(this, 'setTTL', 'timeToLive', hops | 0, hops >= 1 && hops <= 255);
    return hops;
  },

  setMulticastTTL(hops) {
    validateNumber(hops, 'ttl');
    setOption(this, 'setMulticastTTL', 'multicastTimeToLive', hops < 0 ? 1 : hops | 0, hops >= -1 && hops <= 255);
    return hops;
  },

  setMulticastLoopback(isOn) {
    setOption(this, 'setMulticastLoopback', 'multicastLoopback', Boolean(isOn));
    return isOn;
  },

  setMulticastInterface(address) {
    const { family, openHandle } = stateOf(this);
    validateString(address, 'interfaceAddress');
    const bare = address.replace(/%.*/, '');
    const isValid = Boolean(openHandle) && ipFamily(bare) === family;
    if (isValid && /^2(?:2[4-9]|3\d)\./.test(bare)) throw systemError(NOT_AVAILABLE, 'setMulticastInterface');
    setOption(this, 'setMulticastInterface', 'multicastInterface', bare, isValid);
  },

  addMembership(group, local) {
    setMembership(this, 'addMembership', group, local);
  },

  dropMembership(group, local) {
    setMembership(this, 'dropMembership', group, local);
  },

  addSourceSpecificMembership(source, group, local) {
    setSourceMembership(this, 'addSourceSpecificMembership', source, group, local);
  },

  dropSourceSpecificMembership(source, group, local) {
    setSourceMembership(this, 'dropSourceSpecificMembership', source, group, local);
  },

  ref() {
    stateOf(this).handle?.setReferenced(true);
    return this;
  },

  unref() {
    stateOf(this).handle?.setReferenced(false);
    return this;
  },

  setRecvBufferSize(size) {
    bufferSize(this, 'receiveBuffer', size);
  },

  setSendBufferSize(size) {
    bufferSize(this, 'sendBuffer', size);
  },

  getRecvBufferSize() {
    return bufferSize(this, 'receiveBuffer', 0);
  },

  getSendBufferSize() {
    return bufferSize(this, 'sendBuffer', 0);
  },

  // A datagram is sent at once, or not at all.
  getSendQueueSize: () => 0,
  getSendQueueCount: () => 0,
};

defineClass(Socket, EventEmitter, members);

module.exports = {
  /** @param {unknown} type @param {unknown} [listener] */
  createSocket: (type, listener) => Reflect.construct(Socket, [type, listener]),
  Socket,
};
