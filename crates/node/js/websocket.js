'use strict';
// The global `WebSocket`, which in Node is undici's. https://websockets.spec.whatwg.org/

const { Blob, blobContents } = require('#web/blob.js');
const { DOMException } = require('#web/dom-exception.js');
const { TextDecoder } = require('#web/encoding.js');
const { Event } = require('#web/event.js');
const { ErrorEvent, MessageEvent, createMessageEvent } = require('#web/event-types.js');
const { EventTarget, defineEventHandlers, fire } = require('#web/events.js');
const { fillRandom, unsupported } = require('#web/runtime.native');
const { URL } = require('#web/url.js');
const { defineInterface, requireArguments, toUSVString } = require('#web/webidl.js');
const { CloseEvent } = require('#web/websocket/close-event.js');
const { FrameReader, OPCODES, isCloseCode, writeFrame } = require('#web/websocket/frames.js');
const { Buffer } = require('./buffer.js');
const { TOKEN } = require('./http/fields.js');
const { ClientRequest } = require('./http/request.js');
const { nextTick } = require('./ticks.native');

/** @import { Message } from '#web/websocket/frames.js' */
/** @import { Incoming, Request, Socket } from './http/types.js' */

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
/** RFC 6455 has a server hash this with the client's key. */
const GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const [NORMAL, PROTOCOL_ERROR, NO_STATUS, ABNORMAL, INVALID_DATA] = [1000, 1002, 1005, 1006, 1007];
/** What `permessage-deflate` leaves off the end of each message. */
const DEFLATE_TAIL = Uint8Array.of(0, 0, 0xff, 0xff);

/** @param {string} message */
const syntaxError = (message) => new DOMException(message, 'SyntaxError');

/** @param {unknown} given */
function readUrl(given) {
  const url = URL.parse(`${given}`);
  if (!url) throw syntaxError('TypeError: Invalid URL');
  url.protocol = url.protocol.replace(/^http/, 'ws');
  if (url.protocol !== 'ws:' && url.protocol !== 'wss:') throw syntaxError('expected a ws: or wss: url');
  if (url.href.includes('#')) throw syntaxError('hash');
  return url;
}

/** Gives nothing unless it is UTF-8. @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

class WebSocket extends EventTarget {
  #url;
  #state = STATES.CONNECTING;
  #protocol = '';
  #extensions = '';
  #binaryType = 'blob';
  #bufferedAmount = 0;
  /** @type {Request} */
  #request;
  /** @type {Socket | undefined} */
  #socket;
  #reader = new FrameReader();
  /** The stream that inflates messages. @type {any} */
  #inflater;
  #isInflating = false;
  #hasSentClose = false;
  /** @type {{ code: number, reason: string } | undefined} */
  #receivedClose;

  /** @param {unknown} url @param {any} [options] The subprotocols, or those with headers. */
  constructor(url, options = []) {
    requireArguments(arguments.length, 1, 'WebSocket');
    super();
    const isInit = typeof options === 'object' && options !== null && !(Symbol.iterator in options);
    const { protocols: given = [], headers = {}, dispatcher } = isInit ? options : { protocols: options };
    if (dispatcher) unsupported('A dispatcher for WebSocket', "use the undici package's own WebSocket");
    this.#url = readUrl(url);
    const protocols = typeof given === 'object' && given !== null ? Array.from(given, String) : [`${given}`];
    const isDistinct = new Set(protocols.map((name) => name.toLowerCase())).size === protocols.length;
    if (!isDistinct || !protocols.every((name) => TOKEN.test(name)))
      throw syntaxError('Invalid Sec-WebSocket-Protocol value');
    this.#request = this.#connect(
      protocols,
      Object.fromEntries(/** @type {any} */ (new (require('#web/fetch/headers.js').Headers)(headers ?? {}))),
    );
  }

  /** @param {string[]} protocols @param {object} extraHeaders */
  #connect(protocols, extraHeaders) {
    const [target, nonce] = [new URL(this.#url.href.replace(/^ws/, 'http')), Buffer.alloc(16)];
    fillRandom(nonce);
    const key = nonce.toString('base64');
    const headers = {
      host: target.host, connection: 'upgrade', upgrade: 'websocket', ...extraHeaders,
'sec-websocket-key': key, 'sec-websocket-version': '13',
      ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
      'sec-websocket-extensions': 'permessage-deflate; client_max_window_bits',
    };
    const defaults = {
      accept: '*/*',
      'accept-language': '*',
      'sec-fetch-mode': 'websocket',
      'user-agent': 'node',
      pragma: 'no-cache',
      'cache-control': 'no-cache',
      'accept-encoding': 'gzip, deflate',
    };
    const { Agent } = target.protocol === 'https:' ? require('./https.js') : require('./http/agent.js');
    const request = new ClientRequest(target, {
      headers: { ...headers, ...defaults, ...extraHeaders },
      agent: new Agent(),
      _isFetch: true,
    });
    request.on('error', () => this.#onClosed()).on('response', () => this.#fail());
    request.on(
      'upgrade',
      (/** @type {Incoming} */ response, /** @type {Socket} */ socket, /** @type {Uint8Array} */ rest) => {
        this.#socket = socket.on('error', () => {}).on('close', () => this.#onClosed());
        const {
          upgrade,
          'sec-websocket-accept': proof,
          'sec-websocket-protocol': protocol = '',
          'sec-websocket-extensions': extensions = '',
        } = response.headers;
        const isProven =
          proof ===
          require('./crypto.js')
            .createHash('sha1')
            .update(key + GUID)
            .digest('base64');
        const isAgreed = protocols.length > 0 ? protocols.includes(protocol) : protocol === '';
        if (!/^websocket$/i.test(upgrade) || !isProven || !isAgreed || !/^$|^permessage-deflate\b/.test(extensions))
          return this.#fail();
        [this.#protocol, this.#extensions, this.#reader.allowsCompression] = [protocol, extensions, extensions !== ''];
        if (rest.length > 0) socket.unshift(rest);
        // undici's fetch gives the response to its WebSocket after some promises.
        require('#web/runtime.native').queueMicrotask(() => this.#onOpened(socket));
      },
    );
    return request.end();
  }

  /** @param {Socket} socket */
  #onOpened(socket) {
    if (this.#state !== STATES.CONNECTING) return;
    socket.on('data', (/** @type {Uint8Array} */ chunk) => {
      this.#reader.push(chunk);
      this.#readMessages();
    });
    this.#state = STATES.OPEN;
    fire(this, new Event('open'));
  }

  #readMessages() {
    for (
      let message;
      !this.#isInflating && !this.#receivedClose && !this.#socket?.destroyed && (message = this.#reader.next());
    ) {
      if (typeof message === 'string') this.#fail(PROTOCOL_ERROR, message);
      else if (message.isCompressed) this.#inflate(message);
      else if (message.opcode === OPCODES.close) this.#onCloseFrame(message.payload);
      else if (message.opcode === OPCODES.ping) this.#socket?.write(writeFrame(OPCODES.pong, message.payload));
      else if (message.opcode !== OPCODES.pong) this.#deliver(message.opcode, message.payload);
    }
  }

  /** @param {Message} message */
  #inflate({ opcode, payload }) {
    const inflater = (this.#inflater ??= require('./zlib.js')
      .createInflateRaw()
      .on('error', (/** @type {Error} */ error) => this.#fail(INVALID_DATA, error.message)));
    /** @type {Uint8Array[]} */
    const parts = [];
    this.#isInflating = true;
    inflater.removeAllListeners('data').on('data', (/** @type {Uint8Array} */ part) => parts.push(part));
    inflater.write(payload);
    inflater.write(DEFLATE_TAIL);
    inflater.flush(() => {
      this.#isInflating = false;
      this.#deliver(opcode, Buffer.concat(parts));
      this.#readMessages();
    });
  }

  /** @param {number} opcode @param {Uint8Array} payload */
  #deliver(opcode, payload) {
    if (this.#state !== STATES.OPEN) return;
    const binary = () => (this.#binaryType === 'blob' ? new Blob([payload]) : new Uint8Array(payload).buffer);
    const data = opcode === OPCODES.text ? decode(payload) : binary();
    if (data === undefined) this.#fail(INVALID_DATA, 'Received invalid UTF-8 in text frame.');
    else fire(this, createMessageEvent(data, { origin: this.#url.origin }));
  }

  /** @param {Uint8Array} payload */
  #onCloseFrame(payload) {
    const [code, reason] = [
      payload.length > 0 ? (payload[0] << 8) | payload[1] : NO_STATUS,
      decode(payload.subarray(2)),
    ];
    if (payload.length === 1 || (payload.length > 0 && !isCloseCode(code)))
      return this.#fail(PROTOCOL_ERROR, 'Invalid status code');
    if (reason === undefined) return this.#fail(INVALID_DATA, 'Invalid UTF-8');
    this.#receivedClose = { code, reason };
    this.#sendClose(payload.length > 0 ? code : undefined);
  }

  /** @param {number} [code] */
  #sendClose(code, reason = '') {
    const payload =
      code === undefined ? new Uint8Array() : Buffer.concat([Uint8Array.of(code >> 8, code), Buffer.from(reason)]);
    if (!this.#hasSentClose) this.#socket?.write(writeFrame(OPCODES.close, payload));
    [this.#hasSentClose, this.#state] = [true, STATES.CLOSING];
  }

  /** @param {number} [code] @param {string} [reason] */
  #fail(code, reason) {
    if (this.#state === STATES.OPEN) this.#sendClose(code, reason);
    if (this.#socket) return void this.#socket.destroy();
    this.#request.destroy();
    nextTick(() => this.#onClosed());
  }

  #onClosed() {
    if (this.#state === STATES.CLOSED) return;
    this.#state = STATES.CLOSED;
    this.#inflater?.close();
    const { code = ABNORMAL, reason = '' } = this.#receivedClose ?? {};
    if (!this.#receivedClose) fire(this, new ErrorEvent('error', { error: new TypeError(reason) }));
    fire(this, new CloseEvent('close', { wasClean: this.#receivedClose !== undefined, code, reason }));
  }

  /** @param {number} [code] @param {string} [reason] */
  close(code = undefined, reason = undefined) {
    const [number, text] = [
      code === undefined ? undefined : Math.round(code),
      reason === undefined ? '' : toUSVString(reason),
    ];
    if (number !== undefined && number !== NORMAL && !(number >= 3000 && number <= 4999))
      throw new DOMException('invalid code', 'InvalidAccessError');
    if (Buffer.byteLength(text) > 123)
      throw syntaxError(`Reason must be less than 123 bytes; received ${Buffer.byteLength(text)}`);
    if (this.#state === STATES.OPEN) this.#sendClose(number ?? (text ? NORMAL : undefined), text);
    if (this.#state !== STATES.CONNECTING) return;
    this.#state = STATES.CLOSING;
    this.#fail();
  }

  /** @param {any} data */
  send(data) {
    requireArguments(arguments.length, 1, 'WebSocket.send');
    if (this.#state === STATES.CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#state !== STATES.OPEN) return;
    const view = require('./util/types.js').isAnyArrayBuffer(data) ? new Uint8Array(data) : data;
    const binary = ArrayBuffer.isView(view)
      ? new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
      : blobContents(data)?.bytes;
    const payload = binary ?? Buffer.from(toUSVString(data));
    this.#bufferedAmount += payload.length;
    this.#socket?.write(
      writeFrame(binary ? OPCODES.binary : OPCODES.text, payload),
      () => (this.#bufferedAmount -= payload.length),
    );
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#bufferedAmount;
  }

  get url() {
    return this.#url.href;
  }

  get extensions() {
    return this.#extensions;
  }

  get protocol() {
    return this.#protocol;
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }
}

defineInterface(WebSocket);
defineEventHandlers(WebSocket.prototype, ['open', 'error', 'close', 'message']);
for (const [name, value] of Object.entries(STATES)) {
  for (const target of [WebSocket, WebSocket.prototype])
    Object.defineProperty(target, name, { value, enumerable: true });
}

module.exports = { CloseEvent, MessageEvent, WebSocket };
