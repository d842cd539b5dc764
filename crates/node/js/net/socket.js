'use strict';

const { Buffer } = require('../buffer.js');
const { publishTo } = require('../diagnostics_channel/channel.js');
const { codedError, invalidArgType, invalidArgValue, outOfRange } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateFunction, validateInteger, validateNumber } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Duplex } = require('../stream/duplex.js');
const { readEndpoint, throwIfUnsupported, systemError } = require('./endpoints.js');
const { SocketState } = require('./socket-state.js');

/** @import { Callback } from '../stream/types.js' */
/** @import * as types from './types.js' */

const LONGEST_TIMEOUT = 2 ** 31 - 1;

const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

/** @param {string | Uint8Array} chunk @param {string} encoding @returns {Uint8Array} */
const bytesOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/** @this {types.Socket} @param {types.SocketOptions} [given] @returns {unknown} */
function Socket(given) {
  if (!(/** @type {unknown} */ (this) instanceof Socket)) return Reflect.construct(Socket, [given]);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  if (options.fd !== undefined) validateInteger(options.fd, 'fd', 0, 2 ** 31 - 1);
  throwIfUnsupported(options);
  for (const name of /** @type {const} */ (['objectMode', 'readableObjectMode', 'writableObjectMode'])) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  Object.assign(this, { connecting: false, server: null, _handle: null });
  const state = new SocketState(this);
  const { keepAliveInitialDelay = 0, blockList, onread, typeOfService } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  state.noDelay = Boolean(options.noDelay);
  if (options.keepAlive) state.keepAlive = Math.max(~~(keepAliveInitialDelay / 1000), 0);
  if (typeOfService !== undefined)
    validateInteger((state.typeOfService = typeOfService), 'options.typeOfService', 0, 255);
  if (blockList) require('./block-list.js').validateBlockList((state.blockList = blockList), 'options.blockList');
  if (
    typeof onread?.callback === 'function' &&
    (onread.buffer instanceof Uint8Array || typeof onread.buffer === 'function')
  ) {
    state.onread = onread;
    Object.assign(this, readingDirectly);
  }
  // `emitClose` is off because the handle emits 'close', in the close phase.
  const fixed = {
    allowHalfOpen: Boolean(options.allowHalfOpen),
    emitClose: false,
    autoDestroy: true,
    decodeStrings: false,
  };
  Reflect.apply(Duplex, this, [{ ...options, ...fixed }]);
  this.on('end', onEnd);
  if (!options.handle) return;
  state.attach(options.handle);
  if (options.pauseOnCreate) this.readableFlowing = false;
  else this.read(0);
}

/** @this {types.Socket} */
function onEnd() {
  if (!this.allowHalfOpen) this.write = writeAfterPeerEnded;
}

/** @this {types.Socket} @type {types.Socket['write']} */
function writeAfterPeerEnded(chunk, encoding, callback) {
  if (!this.readableEnded || !this.writableEnded) return Duplex.prototype.write.call(this, chunk, encoding, callback);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const report = typeof encoding === 'function' ? encoding : callback;
  if (typeof report === 'function') nextTick(report, error);
  this.destroy(error);
  return false;
}

/** With `onread` nothing is buffered, so these act on the handle. @type {ThisType<types.Socket> & Partial<types.Socket>} */
const readingDirectly = {
  pause() {
    if (!this.connecting) this._handle?.setReading(false);
    Duplex.prototype.pause.call(this);
    return this;
  },

  resume() {
    if (!this.connecting) this._handle?.setReading(true);
    Duplex.prototype.resume.call(this);
    return this;
  },
};

/** @param {number} milliseconds */
function toTimerDuration(milliseconds) {
  validateNumber(milliseconds, 'msecs');
  if (milliseconds < 0 || !Number.isFinite(milliseconds))
    throw outOfRange('msecs', 'a non-negative finite number', milliseconds);
  if (milliseconds <= LONGEST_TIMEOUT) return milliseconds;
  const text = `${milliseconds} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT}.`;
  require('../internal/warnings.js').emitWarning(text, 'TimeoutOverflowWarning');
  return LONGEST_TIMEOUT;
}

/** @param {types.Socket} socket @param {Uint8Array} bytes @param {Callback} callback */
function send(socket, bytes, callback) {
  const state = SocketState.of(socket);
  state.bytesHeld = socket.connecting ? bytes.length : 0;
  if (socket.connecting) return sendOnceConnected(socket, bytes, callback);
  if (!socket._handle) return callback(socketClosed());
  socket._handle.write(bytes, (failure) => {
    state.noteActivity();
    callback(failure && systemError(failure, 'write'));
  });
  if (state.handle?.unsentBytes) state.noteActivity();
}

/** @param {types.Socket} socket @param {Uint8Array} bytes @param {Callback} callback */
function sendOnceConnected(socket, bytes, callback) {
  const failUnsent = () =>
    callback(
      codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'),
    );
  socket.once('close', failUnsent).once('connect', () => {
    socket.off('close', failUnsent);
    send(socket, bytes, callback);
  });
}

/** @param {types.Socket} socket @param {boolean} referenced */
function setReferenced(socket, referenced) {
  if (socket._handle) socket._handle.setReferenced(referenced);
  else socket.once('connect', () => setReferenced(socket, referenced));
}

/** @type {ThisType<types.Socket> & Partial<types.Socket>} */
const members = {
  connect(...args) {
    const [endpoint, callback] = readEndpoint(args);
    publishTo('net.client.socket', { socket: this });
    if (callback) this.once('connect', callback);
    SocketState.of(this).connect(endpoint);
    return this;
  },

  _read(size) {
    if (this.connecting || !this._handle) this.once('connect', () => this._read(size));
    else this._handle.setReading(true);
  },

  _write(chunk, encoding, callback) {
    send(this, bytesOf(chunk, encoding), callback);
  },

  _writev(requests, callback) {
    send(this, Buffer.concat(requests.map(({ chunk, encoding }) => bytesOf(chunk, encoding))), callback);
  },

  /** Whoever replaces this goes on to drive the handle as Node's C++ does, which would fail like a fault of the test. */
  set _writeGeneric(/** @type {unknown} */ _) {
    require('#web/runtime.native').unsupported(
      "Replacing a socket's internals, as msw 3 does,",
      'use msw 2, or the MockAgent of undici',
    );
  },

  _final(callback) {
    if (this.connecting) this.once('connect', () => this._final?.(callback));
    else if (this._handle) this._handle.shutdown(callback);
    else callback();
  },

  _destroy(error, callback) {
    const state = SocketState.of(this);
    const handle = this._handle;
    this.connecting = false;
    this._handle = null;
    state.setIdleTimeout(0);
    handle?.close(() => this.emit('close', Boolean(error)), state.closesWithReset);
    state.closesWithReset = false;
    callback(error);
    if (!handle) nextTick(() => this.emit('close'));
    state.onDestroyed?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(socketClosed());
    if (!this._handle.canReset)
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    if (this.connecting) return this.once('connect', this.resetAndDestroy);
    SocketState.of(this).closesWithReset = true;
    return this.destroy();
  },

  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    SocketState.of(this).setIdleTimeout(toTimerDuration(milliseconds));
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return milliseconds === 0 ? this.off('timeout', callback) : this.once('timeout', callback);
  },

  setKeepAlive(enabled, milliseconds = 0) {
    const [state, seconds] = [SocketState.of(this), ~~(milliseconds / 1000)];
    if (state.keepAlive !== (enabled ? seconds : undefined)) this._handle?.setKeepAlive(Boolean(enabled), seconds);
    state.keepAlive = enabled ? seconds : undefined;
    return this;
  },

  setNoDelay(enabled = true) {
    const state = SocketState.of(this);
    if (state.noDelay !== Boolean(enabled)) this._handle?.setNoDelay(Boolean(enabled));
    state.noDelay = Boolean(enabled);
    return this;
  },

  setTypeOfService(value) {
    if (Number.isNaN(value)) throw invalidArgType('tos', 'number', value);
    validateInteger(value, 'tos', 0, 255);
    SocketState.of(this).typeOfService = value;
    this._handle?.setOption('typeOfService', value);
    return this;
  },

  getTypeOfService() {
    return SocketState.of(this).typeOfService ?? 0;
  },

  get _connecting() {
    return this.connecting;
  },

  ref() {
    setReferenced(this, true);
    return this;
  },

  unref() {
    setReferenced(this, false);
    return this;
  },

  address() {
    return this._handle?.localAddress ?? {};
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return SocketState.of(this)?.handle?.bytesRead ?? 0;
  },

  get bytesWritten() {
    if (!SocketState.of(this)) return undefined;
    const { handle, bytesHeld } = SocketState.of(this);
    const buffered = this.writableBuffer.reduce((sum, { chunk, encoding }) => sum + bytesOf(chunk, encoding).length, 0);
    return (handle?.bytesWritten ?? 0) + bytesHeld + buffered;
  },

  get localAddress() {
    return this.address().address;
  },

  get localFamily() {
    return this.address().family;
  },

  get localPort() {
    return this.address().port;
  },

  get remoteAddress() {
    return SocketState.of(this).peer?.address;
  },

  get remoteFamily() {
    return SocketState.of(this).peer?.family;
  },

  get remotePort() {
    return SocketState.of(this).peer?.port;
  },
};

module.exports = {
  toTimerDuration,
  Socket: /** @type {new (options?: types.SocketOptions) => types.Socket} */ (defineClass(Socket, Duplex, members)),
};
