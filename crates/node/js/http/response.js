'use strict';
// A server's response.

const { publishTo } = require('../diagnostics_channel/channel.js');
const { codedError } = require('../internal/errors.js');
const { validateInteger, validateObject } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { isOneLine, linkValue } = require('./fields.js');
const { writeHead } = require('./head.js');
const { OutgoingMessage, checkedPairs, emitClose, throwIfHeadersSent } = require('./outgoing.js');
const { STATUS_CODES } = require('./statuses.js');

/** @import { Incoming, Response, Socket } from './types.js' */

/** @this {Response} @param {Incoming} request */
function ServerResponse(request) {
  Reflect.apply(OutgoingMessage, this, []);
  this.req = request;
  this.sendDate = true;
  this._expectsContinue = false;
  this._hasBody = request.method !== 'HEAD';
  if (!(request.httpVersionMajor >= 1 && request.httpVersionMinor >= 1)) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers?.te);
    this.shouldKeepAlive = false;
  }
  publishTo('http.server.response.created', { request, response: this });
}

/** @this {Socket} */
function onSocketClose() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

/** @type {ThisType<Response> & Partial<Response>} */
const members = {
  statusCode: 200,
  statusMessage: undefined,

  assignSocket(socket) {
    if (socket._httpMessage) {
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    socket._httpMessage = this;
    this.socket = socket.on('close', onSocketClose);
    this.emit('socket', socket);
    this._outgoingState.flush();
  },

  detachSocket(socket) {
    socket.removeListener('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  writeHead(given, reason, fields) {
    throwIfHeadersSent(this, 'write');
    const status = given | 0;
    if (status < 100 || status > 999) {
      throw codedError(
        RangeError,
        'ERR_HTTP_INVALID_STATUS_CODE',
        `Invalid status code: ${require('#web/inspect/format.js').format('%s', given)}`,
      );
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else [fields, this.statusMessage] = [fields ?? reason, this.statusMessage || (STATUS_CODES[status] ?? 'unknown')];
    this.statusCode = status;
    if (!isOneLine(this.statusMessage))
      throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in statusMessage');
    const pairs = fields ? checkedPairs(fields) : [];
    const set = this._outgoingState.fields;
    if (set && Array.isArray(fields)) {
      for (const [name] of pairs) set.delete(name.toLowerCase());
      for (const [name, value] of pairs) this.appendHeader(name, value);
    } else if (set) for (const [name, value] of pairs) this.setHeader(name, value);
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not send its body now, so the connection cannot be trusted afterwards.
    if (this._expectsContinue) this.shouldKeepAlive = false;
    writeHead(this, `HTTP/1.1 ${status} ${this.statusMessage}`, set?.values() ?? pairs);
    return this;
  },

  writeInformation(status, fields, callback) {
    throwIfHeadersSent(this, 'write');
    validateInteger(status, 'statusCode', 100, 199);
    if (status === 101) throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', 'Invalid status code: 101');
    const lines = checkedPairs(fields ?? {}).map((pair) => `${pair.join(': ')}\r\n`);
    const head = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? 'unknown'}\r\n${lines.join('')}\r\n`;
    return this._outgoingState.sendRaw(head, 'latin1', callback);
  },

  writeContinue(callback) {
    this._expectsContinue = false;
    this._outgoingState.sendRaw('HTTP/1.1 100 Continue\r\n\r\n', 'latin1', callback);
  },

  writeProcessing(callback) {
    this._outgoingState.sendRaw('HTTP/1.1 102 Processing\r\n\r\n', 'latin1', callback);
  },

  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const value = link == null ? '' : linkValue(link);
    if (value) this.writeInformation(103, { Link: value, ...others }, callback);
  },
};

module.exports = {
  ServerResponse: /** @type {new (request: Incoming) => Response} */ (
    defineClass(ServerResponse, OutgoingMessage, members)
  ),
};
