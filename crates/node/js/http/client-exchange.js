'use strict';
// A client's request while it has a socket. This reads the response, and then frees the socket or closes it.

const { getContextData, setContextData } = require('#web/runtime.native');
const { publishTo } = require('../diagnostics_channel/channel.js');
const { hooks } = require('../process/lifecycle.js');
const { nextTick } = require('../ticks.native');
const { IncomingMessage, connectionReset, pushBody, pushEnd, setHead } = require('./incoming.js');
const { emitClose } = require('./outgoing.js');
const { FLAGS, Parser } = require('./parser.js');

/** @import { StartLine } from '../http.native' */
/** @import { Failure } from '../stream/types.js' */
/** @import { Bytes, Request, Socket } from './types.js' */

/** @param {string} step @param {{ request: Request } & Record<string, unknown>} message */
function publishStep(step, message) {
  if (!message.request._isFetch) publishTo(`http.client.${step}`, message);
}

/** @param {Request} request @param {Failure} error */
function reportFailure(request, error) {
  publishStep('request.error', { request, error });
  request.emit('error', error);
}

/** @param {(chunk: Bytes) => void} listener @returns {any} */
const inResource = (listener) => hooks.inResource?.('HTTPCLIENTREQUEST', listener) ?? listener;

class ClientExchange {
  #request;
  #socket;
  #parser;
  /** The request's async context. A reused socket still has that of an earlier request. */
  #context = getContextData();
  #hasFailed = false;
  #isOver = false;

  #listeners = Object.entries({
    error: (/** @type {Failure} */ error) => this.#fail(error),
    data: inResource((/** @type {Bytes} */ chunk) => this.#onData(chunk)),
    end: () => this.#onEnd(),
    close: () => this.#onClose(),
    drain: () => this.#request._outgoingState.drain(),
  });
  #onRequestTimeout = () => this.#request.emit('timeout');
  #onResponseTimeout = () => this.#request.res?.emit('timeout');

  /** @param {Request} request @param {Socket} socket */
  constructor(request, socket) {
    this.#request = request;
    this.#socket = socket;
    this.#parser = new Parser('responseHead', request, this);
  }

  start() {
    const request = (this.#socket._httpMessage = this.#request);
    request.socket = this.#socket;
    this.#socket.parser = this.#parser;
    for (const [name, listener] of this.#listeners) this.#socket.on(name, listener);
    request.emit('socket', this.#socket.once('timeout', this.#onRequestTimeout));
    request._outgoingState.flush();
  }

  /** @param {StartLine} start @param {string[]} fields */
  onHead(start, fields) {
    const { 4: flags } = start;
    const request = this.#request;
    if (request.res) {
      // A second response to one request.
      this.#parser.stop();
      this.#socket.destroy();
      return 'bodiless';
    }
    const response = new IncomingMessage(this.#socket);
    setHead(response, start, fields, request.joinDuplicateHeaders);
    const status = (response.statusCode = Number(start[0]));
    response.statusMessage = start[1];
    response.upgrade = (flags & FLAGS.upgrades) !== 0 || request.method === 'CONNECT';
    if (status < 200 && status !== 101) {
      const { statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } = response;
      const version = { httpVersion, httpVersionMajor, httpVersionMinor };
      if (status === 100) request.emit('continue');
      request.emit('information', { statusCode: status, statusMessage, ...version, headers, rawHeaders });
      return 'bodiless';
    }
    request.res = response;
    response.req = request;
    if (response.upgrade) return 'upgrade';
    if ((flags & FLAGS.keepsAlive) === 0) request.shouldKeepAlive = false;
    publishStep('response.finish', { request, response });
    response.on('end', () => this.#onResponseEnd());
    this.#socket.on('timeout', this.#onResponseTimeout);
    request.on('finish', () => response.readableEnded && this.#free());
    if (request.aborted || !request.emit('response', response)) response._dump();
    return request.method === 'HEAD' ? 'bodiless' : 'body';
  }

  /** @param {Bytes} chunk */
  onBody(chunk) {
    if (this.#request.res) pushBody(this.#request.res, chunk);
  }

  /** @param {string[] | undefined} trailers */
  onComplete(trailers) {
    const response = this.#request.res;
    if (!response || response.complete) return;
    pushEnd(response, trailers);
    if (this.#socket.readable) this.#socket.resume();
  }

  /** @param {Bytes} chunk */
  #onData(chunk) {
    setContextData(this.#context);
    const error = this.#parser.feed(chunk);
    if (error) {
      for (const [name, listener] of this.#listeners)
        if (name === 'data' || name === 'end') this.#socket.off(name, listener);
      this.#socket.destroy();
      this.#fail(error);
    } else if (this.#parser.rest && !this.#isOver) this.#upgrade(this.#parser.rest);
  }

  /** @param {Bytes} rest */
  #upgrade(rest) {
    const [request, socket] = [this.#request, this.#socket];
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (request.listenerCount(event) === 0) return void socket.destroy();
    socket.emit('agentRemove');
    this.#detach();
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, request.res, socket, rest);
    emitClose(request);
  }

  #detach() {
    this.#isOver = true;
    this.#socket.parser = null;
    this.#socket.off('timeout', this.#onRequestTimeout).off('timeout', this.#onResponseTimeout);
    if (this.#socket.timeout) this.#socket.setTimeout(0);
    for (const [name, listener] of this.#listeners) this.#socket.removeListener(name, listener);
  }

  #onResponseEnd() {
    const socket = this.#socket;
    if (this.#request.shouldKeepAlive) this.#free();
    else if (socket.writable) (socket.destroySoon ?? socket.end).call(socket);
  }

  #free() {
    const [request, socket] = [this.#request, this.#socket];
    if (this.#isOver || !request.shouldKeepAlive || !request.writableFinished || socket.destroyed) return;
    this.#detach();
    request.destroyed = true;
    if (request.res) request.res.socket = /** @type {never} */ (null);
    nextTick(() => {
      emitClose(request);
      socket.emit('free');
    });
  }

  /** @param {Failure} error */
  #fail(error) {
    this.#hasFailed = true;
    reportFailure(this.#request, error);
  }

  #hangUp() {
    if (!this.#request.res && !this.#hasFailed) this.#fail(connectionReset('socket hang up'));
  }

  #onEnd() {
    if (this.#request.res?.complete) return;
    this.#hangUp();
    this.#parser.finish();
    this.#socket.destroy();
  }

  #onClose() {
    const request = this.#request;
    request.destroyed = this.#isOver = true;
    this.#parser.stop();
    this.#socket.parser = null;
    if (request.res?.complete === false) request.res.destroy(connectionReset('aborted'));
    this.#hangUp();
    emitClose(request);
  }
}

module.exports = { ClientExchange, publishStep, reportFailure };
