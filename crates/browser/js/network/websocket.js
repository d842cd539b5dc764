'use strict';
// https://websockets.spec.whatwg.org/

const { Blob, blobContents } = require('#web/blob.js');
const { TextEncoder } = require('#web/encoding.js');
const { createMessageEvent } = require('#web/event-types.js');
const { Event, EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const host = require('#web/host.js');
const { parseHref } = require('#web/url.native');
const { defineInterface, requireArguments, toUSVString } = require('#web/webidl.js');
const { CloseEvent } = require('#web/websocket/close-event.js');
const cleanupSteps = require('../base/cleanup.js');
const { domError } = require('../base/idl.js');
const { queueTask, runningTask } = require('../tasks.native');
const { ABNORMAL, openConnection } = require('./websocket-connections.js');

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const [NORMAL, GOING_AWAY] = [1000, 1001];
const LONGEST_REASON = 123;

/** @param {string} problem */
const syntaxError = (problem) => domError('SyntaxError', 'WebSocket', problem);

/** @param {string} given */
function readUrl(given) {
  const url = parseHref(given, host.baseUrl())?.replace(/^http(?=s?:)/, 'ws');
  if (!url) throw syntaxError(`The URL '${given}' is invalid.`);
  if (!/^wss?:/.test(url))
    throw syntaxError(
      `The URL's scheme must be either 'http', 'https', 'ws', or 'wss'. '${url.split(':')[0]}' is not allowed.`,
    );
  if (url.includes('#'))
    throw syntaxError(
      `The URL contains a fragment identifier ('${url.split('#')[1]}'). Fragment identifiers are not allowed in WebSocket URLs.`,
    );
  return url;
}

/** @param {any} given */
function readProtocols(given) {
  const protocols = typeof given === 'object' && given !== null ? Array.from(given, String) : [`${given}`];
  for (const [index, name] of protocols.entries()) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw syntaxError(`The subprotocol '${name}' is invalid.`);
    if (protocols.indexOf(name) < index) throw syntaxError(`The subprotocol '${name}' is duplicated.`);
  }
  return protocols;
}

/** @param {any} data @returns {Uint8Array | undefined} nothing for what is sent as text */
function bytesOf(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return Object.prototype.toString.call(data) === '[object ArrayBuffer]'
    ? new Uint8Array(data)
    : blobContents(data)?.bytes;
}

class WebSocket extends EventTarget {
  #url;
  #state = STATES.CONNECTING;
  #protocol = '';
  #binaryType = 'blob';
  /** The bytes that were given to it too late. */
  #unsent = 0;
  /** What a task has sent counts as buffered until that task ends. Another task to clear it would add races. */
  #sending = { task: 0, size: 0 };
  #connection;
  #goAway = () => (this.#state === STATES.OPEN ? this.#connection.close(GOING_AWAY, '') : this.#connection.abort());

  /** @param {string} url @param {string | string[]} [protocols] */
  constructor(url, protocols = []) {
    requireArguments(arguments.length, 1, 'WebSocket');
    super();
    this.#url = readUrl(toUSVString(url));
    this.#connection = openConnection(this.#url, readProtocols(protocols), {
      onOpen: (protocol) => {
        if (this.#state !== STATES.CONNECTING) return;
        [this.#state, this.#protocol] = [STATES.OPEN, protocol];
        fire(this, new Event('open'));
      },
      onMessage: (message) => {
        if (this.#state !== STATES.OPEN) return;
        const isText = typeof message === 'string';
        const data = isText ? message : this.#binaryType === 'blob' ? new Blob([message]) : message.slice().buffer;
        fire(this, createMessageEvent(data, { origin: this.#url.split('/', 3).join('/') }));
      },
      onClose: (code, reason, hasFailed) => this.#onClose(code, reason, hasFailed),
    });
    cleanupSteps.add(this.#goAway);
  }

  /** @param {number} code @param {string} reason @param {boolean} hasFailed */
  #onClose(code, reason, hasFailed) {
    if (this.#state === STATES.CLOSED) return;
    this.#state = STATES.CLOSED;
    cleanupSteps.delete(this.#goAway);
    if (hasFailed) fire(this, new Event('error'));
    fire(this, new CloseEvent('close', { wasClean: code !== ABNORMAL, code, reason }));
  }

  /** @param {number} [code] @param {string} [reason] */
  close(code = undefined, reason = undefined) {
    const number = code === undefined ? undefined : Math.min(Math.max(Math.round(code) || 0, 0), 0xffff);
    const text = reason === undefined ? '' : toUSVString(reason);
    if (number !== undefined && number !== NORMAL && (number < 3000 || number > 4999)) {
      const problem = `The close code must be either 1000, or between 3000 and 4999. ${number} is neither.`;
      throw domError('InvalidAccessError', 'WebSocket.close', problem);
    }
    if (new TextEncoder().encode(text).length > LONGEST_REASON)
      throw domError('SyntaxError', 'WebSocket.close', 'The close reason must not be greater than 123 UTF-8 bytes.');
    if (this.#state === STATES.OPEN) this.#connection.close(number ?? (text ? NORMAL : undefined), text);
    if (this.#state === STATES.CONNECTING) {
      this.#connection.abort();
      queueTask('websocket', () => this.#onClose(ABNORMAL, '', true));
    }
    this.#state = Math.max(this.#state, STATES.CLOSING);
  }

  /** @param {any} data */
  send(data) {
    requireArguments(arguments.length, 1, 'WebSocket.send');
    if (this.#state === STATES.CONNECTING)
      throw domError('InvalidStateError', 'WebSocket.send', 'Still in CONNECTING state.');
    const binary = bytesOf(data);
    const payload = binary ?? new TextEncoder().encode(toUSVString(data));
    if (this.#state !== STATES.OPEN) return void (this.#unsent += payload.length);
    this.#connection.send(payload, !binary);
    this.#sending = { task: runningTask(), size: this.bufferedAmount - this.#unsent + payload.length };
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#unsent + (this.#sending.task === runningTask() ? this.#sending.size : 0);
  }

  get url() {
    return this.#url;
  }

  get extensions() {
    return '';
  }

  get protocol() {
    return this.#protocol;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    if (type === 'blob' || type === 'arraybuffer') this.#binaryType = type;
  }
}

defineInterface(WebSocket);
defineEventHandlers(WebSocket.prototype, ['open', 'error', 'close', 'message']);
for (const [name, value] of Object.entries(STATES)) {
  for (const target of [WebSocket, WebSocket.prototype])
    Object.defineProperty(target, name, { value, enumerable: true });
}

module.exports = { CloseEvent, WebSocket };
