'use strict';
// Writes the head of an outgoing message, which decides how its body is framed and whether the connection is kept.

const { timeOrigin, peekNow } = require('#web/runtime.native');
const { codedError } = require('../internal/errors.js');

/** @import { FieldValue, Outgoing } from './types.js' */

const date = { second: NaN, line: '' };

function dateLine() {
  const second = Math.floor((timeOrigin() + peekNow()) / 1000);
  if (second !== date.second)
    Object.assign(date, { second, line: `Date: ${new Date(second * 1000).toUTCString()}\r\n` });
  return date.line;
}

/** @param {Outgoing} message @param {Record<string, string>} given */
function connectionLines(message, given) {
  if (given.connection !== undefined) {
    if (/\bclose\b/i.test(given.connection)) message._last = true;
    else message.shouldKeepAlive = true;
    return '';
  }
  if (message._outgoingState.removed?.has('connection')) {
    message._last = !message.shouldKeepAlive;
    return '';
  }
  const hasKnownEnd = given['content-length'] !== undefined || message.useChunkedEncodingByDefault || message.agent;
  message._last ||= !(message.shouldKeepAlive && hasKnownEnd);
  if (!(message.shouldKeepAlive && hasKnownEnd) || message.maxRequestsOnConnectionReached) {
    return 'Connection: close\r\n';
  }
  if (!message._keepAliveTimeout || given['keep-alive'] !== undefined) return 'Connection: keep-alive\r\n';
  const most = message._maxRequestsPerSocket ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
}

/** For a message that does not say itself where its body ends. @param {Outgoing} message @param {boolean} hasTrailers */
function framingLine(message, hasTrailers) {
  const { removed } = message._outgoingState;
  if (!message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    const isKnown = message._contentLength !== null && !hasTrailers && !removed?.has('content-length');
    if (isKnown) return `Content-Length: ${message._contentLength}\r\n`;
    message.chunkedEncoding = !removed?.has('transfer-encoding');
    if (message.chunkedEncoding) return 'Transfer-Encoding: chunked\r\n';
  }
  message._last = true;
  return '';
}

/** @param {Outgoing} message @param {string} startLine @param {Iterable<[string, FieldValue]>} fields */
function writeHead(message, startLine, fields) {
  let head = `${startLine}\r\n`;
  /** @type {Record<string, string>} */
  const given = Object.create(null);
  for (const [name, value] of fields) {
    const key = name.toLowerCase();
    const separator = key === 'cookie' || message._uniqueHeaders?.has(key) ? '; ' : `\r\n${name}: `;
    if (Array.isArray(value) && value.length === 0) continue;
    head += `${name}: ${(given[key] = Array.isArray(value) ? value.join(separator) : `${value}`)}\r\n`;
  }
  const { 'content-length': length, 'transfer-encoding': coding, trailer } = given;
  if (length !== undefined) message._contentLength = Number(length);
  if (coding !== undefined && /\bchunked\b/i.test(coding)) message.chunkedEncoding = true;
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    // A client might wait for the last chunk, which such a response never has.
    message.chunkedEncoding = message.shouldKeepAlive = false;
  }
  if (message.sendDate && given.date === undefined) head += dateLine();
  head += connectionLines(message, given);
  if (length === undefined && coding === undefined) head += framingLine(message, trailer !== undefined);
  if (trailer !== undefined && !message.chunkedEncoding) {
    throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  message._header = `${head}\r\n`;
  if (given.expect !== undefined) message._outgoingState.send('');
}

module.exports = { writeHead };
