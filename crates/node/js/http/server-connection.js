'use strict';
// One client's connection to a server. Requests are taken as they come, and responses go out in the same order.

const { publishTo } = require('../diagnostics_channel/channel.js');
const { drainTicks } = require('../http.native');
const { codedError } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { SocketState } = require('../net/socket-state.js');
const { setTimeout } = require('../timers.js');
const { connectionReset, skipBody, pushBody, pushEnd, setHead } = require('./incoming.js');
const { emitClose } = require('./outgoing.js');
const { FLAGS, Parser } = require('./parser.js');
const { STATUS_CODES } = require('./statuses.js');

/** @import { StartLine } from '../http.native' */
/** @import { Failure } from '../stream/types.js' */
/** @import { Bytes, Incoming, Response, Server, Socket } from './types.js' */

/** @type {Record<string, number>} */
const STATUS_OF_ERROR = { HPE_HEADER_OVERFLOW: 431, HPE_CHUNK_EXTENSIONS_OVERFLOW: 413, ERR_HTTP_REQUEST_TIMEOUT: 408 };
/** A client that sends requests faster than it reads responses is held up at this many. */
const MAX_UNANSWERED = 1024;

/** @returns {never} */
function refuseEncoding() {
  throw codedError(
    Error,
    'ERR_HTTP_SOCKET_ENCODING',
    'Changing the socket encoding is not allowed per RFC7230 Section 3.',
  );
}

class ServerConnection {
  #server;
  #parser;
  /** The request that is being read, or that was read last. @type {Incoming | undefined} */
  #request;
  /** The responses that have not finished, oldest first. @type {Response[]} */
  #responses = [];
  #requestCount = 0;
  #isBetweenRequests = false;
  /** Whether the bytes being parsed came straight from the poll phase, and not through the stream. */
  #isFromPoll = false;
  /** The timer of `headersTimeout` or `requestTimeout`. @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;
  #deadlineIsForHead = false;

  #listeners = Object.entries({
    data: (/** @type {Bytes} */ chunk) => this.#onData(chunk, false),
    error: (/** @type {Failure} */ error) => this.#onError(error),
    end: () => this.#onEnd(),
    close: () => this.#onClose(),
    drain: () => this.socket._httpMessage?._outgoingState.drain(),
    timeout: () => this.#onTimeout(),
  });

  /** @param {Server} server @param {Socket} socket */
  constructor(server, socket) {
    this.#server = socket.server = server;
    this.socket = socket;
    this.#parser = socket.parser = new Parser('requestHead', server, this);
    socket.setEncoding = refuseEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    const state = SocketState.of(socket);
    if (state) state.consumer = (chunk) => this.#onData(chunk, !('encrypted' in socket));
    server._httpConnections.add(this);
    this.#setDeadline(true);
  }

  get isIdle() {
    return this.#parser.isBetweenMessages && (this.socket._httpMessage?.finished ?? true);
  }

  /** @param {StartLine} start @param {string[]} fields */
  onHead(start, fields) {
    const { 4: flags } = start;
    const server = this.#server;
    const request = (this.#request = new server.IncomingMessage(this.socket));
    setHead(request, start, fields, server.joinDuplicateHeaders);
    request.method = String(start[0]);
    request.url = start[1];
    request.upgrade =
      (flags & FLAGS.upgrades) !== 0 &&
      (request.method === 'CONNECT' ||
        (server.shouldUpgradeCallback?.(request) ?? server.listenerCount('upgrade') > 0));
    if (request.upgrade) return 'upgrade';

    const response = new server.ServerResponse(request);
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response.shouldKeepAlive = (flags & FLAGS.keepsAlive) !== 0;
    response._uniqueHeaders = server._uniqueHeaders;
    response._rejectsBody = server.rejectNonStandardBodyWrites;
    publishTo('http.server.request.start', { request, response, socket: this.socket, server });
    if (
      server.optimizeEmptyRequests &&
      !('content-length' in request.headers || 'transfer-encoding' in request.headers)
    ) {
      skipBody(request);
    }
    if (this.#responses.push(response) === 1) response.assignSocket(this.socket);
    else if (this.#responses.length >= MAX_UNANSWERED) this.socket.pause();
    response.on('finish', () => this.#onFinish(request, response));
    const isPlain = (flags & FLAGS.isPlain) !== 0 && !server.maxRequestsPerSocket;
    if (isPlain || request.httpVersion !== '1.1' || this.#checkRequest(request, response))
      server.emit('request', request, response);
    return 'body';
  }

  /** @param {Bytes} chunk */
  onBody(chunk) {
    if (this.#request) pushBody(this.#request, chunk);
    // In Node, each chunk of a body is a separate call from C++, so ticks and microtasks run after it.
    if (this.#isFromPoll) drainTicks();
  }

  /** @param {string[] | undefined} trailers */
  onComplete(trailers) {
    this.#clearDeadline();
    if (this.#request) pushEnd(this.#request, trailers);
    if (this.socket.readable && this.#responses.length < MAX_UNANSWERED) this.socket.resume();
  }

  /** Returns false if no 'request' event should follow. @param {Incoming} request @param {Response} response */
  #checkRequest(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    const most = server.maxRequestsPerSocket || Infinity;
    response.maxRequestsOnConnectionReached = ++this.#requestCount >= most;
    if (host === undefined && server.requireHostHeader) response.writeHead(400, { Connection: 'close' }).end();
    else if (this.#requestCount > most) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) return true;
    else if (/\b100-continue\b/i.test(expect)) {
      response._expectsContinue = true;
      if (server.emit('checkContinue', request, response)) return false;
      response.writeContinue();
      return true;
    } else if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    return false;
  }

  /** @param {Bytes} chunk @param {boolean} isFromPoll */
  #onData(chunk, isFromPoll) {
    if (this.#isBetweenRequests) this.socket.setTimeout(this.#server.timeout);
    this.#isBetweenRequests = false;
    this.#isFromPoll = isFromPoll;
    const error = this.#parser.feed(chunk);
    if (error) this.#onError(error);
    else if (this.#parser.rest) this.#upgrade(this.#parser.rest);
    else if (!this.#parser.isBetweenMessages) this.#setDeadline(this.#request?.complete ?? true);
  }

  /** @param {boolean} isForHead */
  #setDeadline(isForHead) {
    if (this.#deadline && this.#deadlineIsForHead === isForHead) return;
    this.#clearDeadline();
    const { headersTimeout, requestTimeout } = this.#server;
    const limit = (isForHead && headersTimeout) || requestTimeout;
    const expire = () => this.#onError(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    if (limit) this.#deadline = setTimeout(expire, limit).unref();
    this.#deadlineIsForHead = isForHead;
  }

  #clearDeadline() {
    this.#deadline?.close();
    this.#deadline = undefined;
  }

  /** @param {Bytes} rest */
  #upgrade(rest) {
    const { socket } = this;
    for (const [name, listener] of this.#listeners) socket.removeListener(name, listener);
    this.#detach();
    Reflect.deleteProperty(socket, 'setEncoding');
    socket.readableFlowing = null;
    const event = this.#request?.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(event, this.#request, socket, rest)) socket.destroy();
  }

  #detach() {
    const state = SocketState.of(this.socket);
    if (state) state.consumer = undefined;
    this.socket.parser = null;
    this.#parser.stop();
    this.#clearDeadline();
    this.#server._httpConnections.delete(this);
  }

  /** @param {Incoming} request @param {Response} response */
  #onFinish(request, response) {
    const { socket } = this;
    if (this.#responses[0] !== response) return;
    publishTo('http.server.response.finish', { request, response, socket, server: this.#server });
    if (this.#responses.length === MAX_UNANSWERED) socket.resume();
    this.#responses.shift();
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    nextTick(emitClose, response);
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    if (response._last) (socket.destroySoon ?? socket.end).call(socket);
    else if (this.#responses.length > 0) this.#responses[0].assignSocket(socket);
    else if (keepAliveTimeout && typeof socket.setTimeout === 'function') {
      socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer);
      this.#isBetweenRequests = true;
    }
  }

  /** @param {Failure} error */
  #onError(error) {
    const { socket } = this;
    if (this.#server.emit('clientError', error, socket)) return;
    const status = STATUS_OF_ERROR[error.code ?? ''] ?? 400;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #onEnd() {
    const error = this.#parser.finish();
    const last = this.#responses.at(-1);
    if (error) this.#onError(error);
    else if (last && this.#server.httpAllowHalfOpen) last._last = true;
    else this.socket.end();
  }

  #onClose() {
    this.#detach();
    for (const { req: request } of this.#responses) request.destroy(connectionReset('aborted'));
  }

  #onTimeout() {
    const { socket } = this;
    const unfinished = this.#request?.complete ? undefined : this.#request;
    const heard = [unfinished, socket._httpMessage, this.#server].map((each) => each?.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  }
}

module.exports = { ServerConnection };
