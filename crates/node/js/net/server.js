'use strict';

const { unsupported } = require('#web/runtime.native');
const { publishTo } = require('../diagnostics_channel/channel.js');
const EventEmitter = require('../events.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateAbortSignal, validateNumber } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const {
  isPath,
  lookup,
  readEndpoint,
  throwIfUnsupported,
  systemError,
  systemLookup,
  toPort,
} = require('./endpoints.js');
const { Listener } = require('./handles.js');
const { SocketState } = require('./socket-state.js');
const { Socket } = require('./socket.js');

/** @import { Signal } from '../events/types.js' */
/** @import { Connection } from './handles.js' */
/** @import * as types from './types.js' */
/** @typedef {(socket: types.Socket) => void} ConnectionListener */

const EVERY_ADDRESS = '::';

/**
 * @this {types.Server}
 * @param {types.ServerOptions | ConnectionListener | null} [given]
 * @param {ConnectionListener} [listener]
 * @returns {unknown}
 */
function Server(given, listener) {
  if (!(/** @type {unknown} */ (this) instanceof Server)) return Reflect.construct(Server, [given, listener]);
  const [options, onConnection] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  const {
    allowHalfOpen = false,
    pauseOnConnect = false,
    highWaterMark,
    keepAliveInitialDelay = 0,
    blockList,
  } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (blockList) require('./block-list.js').validateBlockList((this.blockList = blockList), 'options.blockList');
  if (highWaterMark !== undefined) validateNumber(highWaterMark, 'options.highWaterMark');
  Reflect.apply(EventEmitter, this, []);
  Object.assign(this, {
    _connections: 0,
    _handle: null,
    _unref: false,
    _listeningId: 0,
    allowHalfOpen,
    pauseOnConnect,
    noDelay: Boolean(options.noDelay),
    keepAlive: Boolean(options.keepAlive),
    keepAliveInitialDelay: Math.max(~~(keepAliveInitialDelay / 1000), 0),
  });
  this.highWaterMark = Number(highWaterMark) >= 0 ? highWaterMark : undefined;
  if (typeof onConnection === 'function') this.on('connection', onConnection);
}

/** @param {types.Server} server @param {Connection} handle */
function dropConnection(server, handle) {
  const { localAddress: local, remoteAddress: remote } = handle;
  server.emit('drop', {
    __proto__: null,
    localAddress: local?.address,
    localPort: local?.port,
    localFamily: local?.family,
    remoteAddress: remote?.address,
    remotePort: remote?.port,
    remoteFamily: remote?.family,
  });
  handle.close();
}

/** @param {types.Server} server @param {Connection} handle */
function acceptConnection(server, handle) {
  if (server._connections >= (server.maxConnections ?? Infinity)) return dropConnection(server, handle);
  const { allowHalfOpen, pauseOnConnect, highWaterMark, blockList } = server;
  if (blockList && require('./block-list.js').isBlocked(blockList, handle.remoteAddress?.address ?? ''))
    return handle.close();
  const socket = new Socket({ handle, allowHalfOpen, pauseOnCreate: pauseOnConnect, highWaterMark });
  if (server.noDelay) socket.setNoDelay();
  if (server.keepAlive) socket.setKeepAlive(true, 1000 * server.keepAliveInitialDelay);
  socket.server = socket._server = server;
  server._connections++;
  SocketState.of(socket).onDestroyed = () => {
    server._connections--;
    server._emitCloseIfDrained();
  };
  server.emit('connection', socket);
  publishTo('net.server.socket', { socket });
}

/**
 * The socket listens from now on, but 'listening' is emitted on a tick.
 * @param {types.Server} server
 * @param {string} address A path, if the port is negative.
 * @param {number} port
 * @param {types.Endpoint} endpoint
 */
function bind(server, address, port, { ipv6Only, reusePort }) {
  const handle = new Listener((_, connection) => acceptConnection(server, connection));
  handle.referenced = !server._unref;
  const failure = handle.listen(address, port, [Boolean(ipv6Only), false, Boolean(reusePort)]);
  if (failure) {
    handle.close();
    const error = systemError(failure, 'listen', address, port);
    publishTo('tracing:net.server.listen:error', { server, error });
    nextTick(() => server.emit('error', error));
  } else {
    server._handle = handle;
    server._connectionKey = `${port < 0 ? -1 : address.includes(':') ? 6 : 4}:${address}:${port}`;
    publishTo('tracing:net.server.listen:asyncEnd', { server });
    nextTick(() => server._handle && server.emit('listening'));
  }
}

/** @param {types.Server} server @param {string} path @param {types.Endpoint} endpoint */
function bindPath(server, path, endpoint) {
  const { isAbstract, permit } = require('./unix.js');
  const bits = (endpoint.readableAll === true ? 0o444 : 0) | (endpoint.writableAll === true ? 0o222 : 0);
  if (bits && isAbstract(path)) {
    throw invalidArgValue(
      'options',
      endpoint,
      'can not set readableAll or writableAll to true when path is abstract unix socket',
    );
  }
  bind(server, (server._pipeName = path), -1, endpoint);
  if (bits && server._handle) permit(path, bits);
}

/** @param {types.Server} server @param {Signal} signal */
function closeOnAbort(server, signal) {
  validateAbortSignal(signal, 'options.signal');
  if (signal.aborted) nextTick(() => server.close());
  else
    server.once(
      'close',
      require('../events/targets.js').subscribe(signal, 'abort', () => server.close(), true),
    );
}

/** @type {ThisType<types.Server> & Partial<types.Server>} */
const members = {
  listen(...args) {
    const [endpoint, callback] = readEndpoint(args);
    if (this._handle)
      throw codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    publishTo('tracing:net.server.listen:asyncStart', { server: this, options: endpoint });
    throwIfUnsupported(endpoint);
    if ('_handle' in endpoint || 'handle' in endpoint)
      unsupported('Listening on the handle of another server', 'use a port or a path');
    const given = 'port' in endpoint ? (endpoint.port ?? 0) : undefined;
    const hasPort = typeof given === 'number' || typeof given === 'string';
    if (!hasPort && !isPath(endpoint.path)) {
      const hasEither = 'port' in endpoint || 'path' in endpoint;
      throw invalidArgValue('options', endpoint, hasEither ? undefined : 'must have the property "port" or "path"');
    }
    const port = hasPort ? toPort(given, 'options.port') : -1;
    if (callback) this.once('listening', callback);
    if (endpoint.signal !== undefined) closeOnAbort(this, endpoint.signal);
    const attempt = ++this._listeningId;
    if (!hasPort) bindPath(this, `${endpoint.path}`, endpoint);
    else if (!endpoint.host) bind(this, EVERY_ADDRESS, port, endpoint);
    else {
      (systemLookup.replacement?.() ?? lookup)(endpoint.host, { all: true }, (error, found) => {
        if (attempt !== this._listeningId) return;
        if (error) this.emit('error', error);
        else bind(this, /** @type {types.LookupAddress[]} */ (found)[0].address, port, endpoint);
      });
    }
    return this;
  },

  close(callback) {
    this._listeningId++;
    if (typeof callback === 'function') {
      const notRunning = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : notRunning);
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTick(() => this.emit('close'));
  },

  address() {
    return this._handle?.localAddress ?? this._pipeName ?? null;
  },

  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  ref() {
    this._unref = false;
    this._handle?.setReferenced(true);
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.setReferenced(false);
    return this;
  },

  get listening() {
    return this._handle !== null;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  /** @param {Error} error @param {string} event @param {types.Socket} socket */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
};

module.exports = {
  Server: /** @type {new (...args: unknown[]) => types.Server} */ (defineClass(Server, EventEmitter, members)),
};
