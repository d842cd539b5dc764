'use strict';
// The state of a TLS socket: what carries it, how far its handshake has got, and what that has settled.

const { unsupported } = require('#web/runtime.native');
const { codedError } = require('../internal/errors.js');
const { Connection } = require('../net/handles.js');
const { SocketState } = require('../net/socket-state.js');
const { nextTick } = require('../ticks.native');
const { Context, protocolNames } = require('./context.js');
const { alertError, sslError } = require('./errors.js');
const { TlsHandle } = require('./handle.js');

/** @import { Agreement, Event, Options, Socket } from './types.js' */

const kState = Symbol('tls');

class TlsState {
  /** @type {Agreement | undefined} */
  agreement;
  /** What a client offers to resume, and later the last that it was given. @type {Uint8Array | undefined} */
  session;
  /** The name that a client sends. @type {string | undefined} */
  serverName;
  /** A session is told only once the server's certificate has been accepted. */
  isVerified = false;
  /** @type {Uint8Array | undefined} */
  untoldSession;
  #socket;
  #hasStarted = false;

  /** @param {Socket} socket @param {Options} options @param {Context} context */
  constructor(socket, options, context) {
    if (options.pskCallback) unsupported("The 'pskCallback' option of node:tls", 'use a certificate in tests');
    this.#socket = socket;
    this.options = options;
    this.context = context;
    /** The context that holds the socket's certificate. A server may choose another for the client's name. */
    this.credentials = context;
    this.protocols = protocolNames(options.ALPNProtocols);
    this.handle = new TlsHandle(Boolean(options.isServer), (event) => this.#onEvent(event));
    Object.defineProperty(socket, kState, { value: this });
  }

  /** @param {object} socket @returns {TlsState} */
  static of(socket) {
    return Reflect.get(socket, kState);
  }

  /** Makes the handle the socket's own, on a connection of its own or on `stream`. @param {any} stream */
  attach(stream) {
    const [socket, { handle }] = [this.#socket, this];
    const state = SocketState.of(socket);
    state.attach(/** @type {any} */ (handle));
    if (stream) return this.#wrap(stream);
    state.renewHandle = () => {
      handle.transport?.close();
      handle.setTransport(new Connection());
    };
    state.renewHandle();
    socket.connecting = true;
    socket.on('connect', () => handle.advance());
  }

  /** @param {any} stream */
  #wrap(stream) {
    const [socket, { handle }] = [this.#socket, this];
    const isSocket = SocketState.of(stream) !== undefined;
    let hasClosed = stream.destroyed && stream.closed && !isSocket;
    const takeOver = () => {
      const isFree = isSocket && stream._handle && stream.writableLength === 0;
      handle.setTransport(isFree ? stream._handle : new (require('./stream-handle.js').StreamHandle)(stream));
      return isFree;
    };
    if (isSocket) socket._parent = stream;
    socket.connecting = isSocket && stream.pending;
    if (socket.connecting) {
      stream.once('connect', () => {
        takeOver();
        socket.connecting = false;
        socket.emit('connect');
      });
    } else if (takeOver()) {
      nextTick(() => {
        for (let chunk; socket._handle && stream.readableLength > 0 && (chunk = stream.read());)
          handle.receive(chunk, false);
      });
    }
    stream.on('error', (/** @type {Error} */ error) => socket._emitTLSError(error));
    stream.on('close', () => {
      hasClosed = true;
      socket.destroy();
    });
    handle.closeOwner = (callback) => {
      const isDue = isSocket && stream._handle && !hasClosed;
      if (isDue) stream.once('close', callback);
      else require('../timers.js').setImmediate(callback);
      stream.destroy?.();
    };
  }

  /** Begins a client's handshake. */
  start() {
    if (this.#hasStarted || this.options.isServer || !this.#socket._handle) return;
    this.#hasStarted = true;
    const { context, serverName, protocols, session } = this;
    this.handle.engine.connect({ context, serverName, protocols, session, wantsStatus: this.options.requestOCSP });
    this.handle.advance();
  }

  /** Why the peer's certificate is not to be trusted. */
  verify(host = '') {
    const role = this.options.isServer ? 'client' : 'server';
    return this.credentials.store.verify(this.agreement?.peerChain ?? [], role, host);
  }

  /** @param {Event} event */
  #onEvent(event) {
    const socket = this.#socket;
    if (event[0] === 'hello') this.#onHello(event[1], event[2], event[3]);
    else if (event[0] === 'established') {
      this.agreement = event[1];
      // Until a ticket comes, the session is one that cannot be resumed.
      if (!event[1].isResumed && !this.untoldSession) this.session = require('../buffer.js').Buffer.from('{}');
      socket._finishInit();
    } else if (event[0] === 'session') {
      this.session = event[1];
      if (this.isVerified) socket.emit('session', event[1]);
      else this.untoldSession = event[1];
    } else if (event[0] === 'status') socket.emit('OCSPResponse', event[1]);
    else if (event[0] === 'alert') this.#fail(alertError(event[1]));
    else if (event[0] === 'failed') this.#fail(sslError(event[1]));
  }

  /** @param {Error} error */
  #fail(error) {
    const socket = this.#socket;
    socket._hadError = true;
    if (this.agreement) return void socket._emitTLSError(error);
    // With a write waiting, it is the write that has driven the handshake, and that fails.
    const details = { errno: -71, code: 'EPROTO', syscall: 'write' };
    socket.destroy(
      this.handle.isHoldingWrite ? Object.assign(new Error(`write EPROTO ${error.message}`), details) : error,
    );
  }

  /** @param {string | undefined} serverName @param {string[]} offered @param {boolean} [wantsStatus] */
  #onHello(serverName, offered, wantsStatus) {
    const [socket, { SNICallback, requestCert, rejectUnauthorized }] = [this.#socket, this.options];
    this.serverName = serverName;
    if (serverName) socket.servername = serverName;
    /** @param {Uint8Array} [status] */
    const accept = (status) => {
      const { context, credentials } = this;
      const requiresCertificate = requestCert ? Boolean(rejectUnauthorized) : undefined;
      this.handle.engine.accept({ context, credentials, protocol, requiresCertificate, status });
      this.handle.advance();
    };
    const askForStatus = () => {
      const chain = this.credentials.identities[0]?.chain;
      if (!wantsStatus || !chain || !socket.server?.listenerCount('OCSPRequest')) return accept();
      const [own, issuer] = this.credentials.store.buildChain(chain).chain;
      socket.server.emit('OCSPRequest', own.raw, issuer?.raw ?? null, this.#once(accept));
    };
    const protocol = this.#chooseProtocol(serverName, offered);
    if (!serverName || !SNICallback) return askForStatus();
    const onContext = this.#once((chosen) => {
      const context = chosen && (chosen.context ?? chosen);
      if (context && !(context instanceof Context)) return void socket.destroy(new Error('Invalid SNI context'));
      this.credentials = context || this.credentials;
      askForStatus();
    });
    SNICallback.call(socket, serverName, onContext);
  }

  /** A callback for the program to call once, with an error or a result. @param {(result: any) => void} next */
  #once(next) {
    let isCalled = false;
    /** @param {Error | null} error @param {unknown} [result] */
    return (error, result) => {
      const failure = isCalled ? codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times') : error;
      isCalled = true;
      if (failure) this.#socket.destroy(failure);
      else if (this.#socket._handle) next(result ?? undefined);
    };
  }

  /** @param {string | undefined} servername @param {string[]} protocols */
  #chooseProtocol(servername, protocols) {
    const { ALPNCallback } = this.options;
    if (protocols.length === 0 || (!ALPNCallback && this.protocols.length === 0)) return undefined;
    if (!ALPNCallback) return this.protocols.find((name) => protocols.includes(name)) ?? null;
    const chosen = ALPNCallback.call(this.#socket, { servername: servername ?? false, protocols: [...protocols] });
    if (chosen === undefined || protocols.includes(chosen)) return chosen ?? null;
    const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
    throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message);
  }
}

module.exports = { TlsState };
