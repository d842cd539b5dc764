'use strict';
// Takes the place of a socket for requests that are recorded or replayed, or that have no answer. It parses what is written to
// it, hands each whole request to Rust as one exchange, and turns the response back into bytes.

const outside = require('#web/outside.native');
const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { nextTick } = require('../ticks.native');
const { ipFamily, isListeningOn } = require('../net.native');
const { isNowhere, isThisMachine, systemLookup } = require('../net/endpoints.js');
const { KeepAliveHandle } = require('../net/handles.js');
const { Duplex } = require('../stream/duplex.js');
const { setTimeout } = require('../timers.js');
const { pairsOf } = require('./fields.js');
const { Parser } = require('./parser.js');

/** @import { Pairs, Part } from '#web/outside.native' */
/** @import { StartLine } from '../http.native' */
/** @import { Callback, Failure } from '../stream/types.js' */
/** @import { Bytes, RequestOptions, Socket } from './types.js' */

/** Not supported while recording. Ignoring one would change which server is reached or trusted. */
const UNSUPPORTED_OPTIONS = `ca cert key pfx crl secureContext checkServerIdentity ciphers maxVersion pskCallback lookup
  localAddress localPort socketPath`.split(/\s+/);
/** These failures mean that the peer closed the connection. The request then makes its own error. */
const PEER_CLOSED_MESSAGES = ['socket hang up', 'aborted'];

class ExchangeSocket extends Duplex {
  connecting = true;
  timeout = 0;
  #origin;
  #parser = new Parser('requestHead', { maxHeaderSize: 1 << 20 }, this);
  #keepAlive = new KeepAliveHandle();
  #request = { method: '', target: '', headers: /** @type {Pairs} */ ([]), body: /** @type {Bytes[]} */ ([]) };
  /** @type {number | undefined} */
  #exchange;
  #hasHead = false;
  #isChunked = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idleTimer;

  /** @param {string} origin @param {RequestOptions} options */
  constructor(origin, { host, port, timeout = 0 }) {
    super({ allowHalfOpen: false });
    this.#origin = origin;
    const isSecure = origin.startsWith('https:');
    Object.assign(
      this,
      { remoteAddress: host, remotePort: Number(port) },
      isSecure && { encrypted: true, authorized: true },
    );
    this.setTimeout(timeout);
    nextTick(() => {
      this.connecting = false;
      for (const event of ['connect', 'ready', ...(isSecure ? ['secureConnect'] : [])]) this.emit(event);
    });
  }

  /** @param {StartLine} start @param {string[]} fields @returns {'body'} */
  onHead([method, target], fields) {
    const pairs = /** @type {Pairs} */ (pairsOf(fields));
    const has = (/** @type {string} */ wanted) => pairs.some(([name]) => name.toLowerCase() === wanted);
    if (has('upgrade') || method === 'CONNECT') {
      unsupported(
        `An upgraded connection to ${this.#origin}`,
        'a recording holds only plain requests. Use --real alone',
      );
    }
    if (has('expect')) nextTick(() => this.push('HTTP/1.1 100 Continue\r\n\r\n'));
    this.#request = {
      method: `${method}`,
      target,
      headers: pairs.filter(([name]) => !/^expect$/i.test(name)),
      body: [],
    };
    return 'body';
  }

  /** @param {Bytes} chunk */
  onBody(chunk) {
    this.#request.body.push(chunk);
  }

  onComplete() {
    const { method, target, headers, body } = this.#request;
    const url = target.startsWith('/') ? this.#origin + target : target;
    // The previous response has reached its Content-Length, but its exchange may not have ended yet.
    if (this.#exchange !== undefined) outside.cancel(this.#exchange);
    this.#exchange = outside.exchange(method, url, headers, Buffer.concat(body), false, (part) => this.#take(part));
    this.#hasHead = false;
    this.#keepAlive.isActive = true;
  }

  /** @param {Part} part */
  #take(part) {
    this.#idleTimer?.refresh();
    if (part[0] === 'head') this.#setHead(part[1], part[2], part[3]);
    else if (part[0] === 'failure') this.#fail(part[1], part[2]);
    else if (part[0] === 'end') {
      this.#keepAlive.isActive = false;
      if (this.#isChunked) this.push('0\r\n\r\n');
    } else if (!this.#isChunked) this.push(part[1]);
    else this.push(Buffer.concat([Buffer.from(`${part[1].length.toString(16)}\r\n`), part[1], Buffer.from('\r\n')]));
  }

  /** @param {string} code @param {string} message */
  #fail(code, message) {
    this.#keepAlive.isActive = false;
    if (PEER_CLOSED_MESSAGES.includes(message) || (this.#hasHead && code === 'ECONNRESET')) return void this.push(null);
    const syscall = /^(?:connect|getaddrinfo|read)(?= )/.exec(message)?.[0];
    this.destroy(Object.assign(new Error(message), { code }, syscall && { syscall }));
  }

  /** @param {number} status @param {string} reason @param {Pairs} headers */
  #setHead(status, reason, headers) {
    this.#hasHead = true;
    const isBodiless = this.#request.method === 'HEAD' || status === 204 || status === 304;
    this.#isChunked = !isBodiless && !headers.some(([name]) => /^content-length$/i.test(name));
    const lines = [`HTTP/1.1 ${status} ${reason}`, ...headers.map((pair) => pair.join(': '))];
    this.push([...lines, ...(this.#isChunked ? ['Transfer-Encoding: chunked'] : []), '\r\n'].join('\r\n'), 'latin1');
  }

  _read() {}

  /** @param {Bytes} chunk @param {string} _encoding @param {Callback} callback */
  _write(chunk, _encoding, callback) {
    let failure;
    try {
      failure = this.#parser.feed(chunk);
    } catch (error) {
      failure = error;
    }
    callback(failure);
  }

  /** @param {Failure | null} error @param {Callback} callback */
  _destroy(error, callback) {
    if (this.#exchange !== undefined) outside.cancel(this.#exchange);
    this.#idleTimer?.close();
    this.#keepAlive.close();
    callback(error);
  }

  destroySoon() {
    this.destroy();
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    this.#idleTimer?.close();
    this.#idleTimer = milliseconds > 0 ? setTimeout(() => this.emit('timeout'), milliseconds).unref() : undefined;
    return callback ? this.once('timeout', callback) : this;
  }

  ref() {
    this.#keepAlive.setReferenced(true);
    return this;
  }

  unref() {
    this.#keepAlive.setReferenced(false);
    return this;
  }

  setKeepAlive() {
    return this;
  }

  setNoDelay() {
    return this;
  }
}

/** @param {RequestOptions} options */
function throwIfUnsupported(options) {
  const hasOtherName = options.servername && options.servername !== options.host;
  const name = hasOtherName ? 'servername' : UNSUPPORTED_OPTIONS.find((each) => Reflect.get(options, each));
  const advice = name === 'ca' ? 'name the certificates to trust in NODE_EXTRA_CA_CERTS' : 'leave it out';
  if (name) unsupported(`The '${name}' option of a request that goes into a recording`, advice);
}

/** Gives nothing if an ordinary socket can reach the host. @param {string} protocol @param {RequestOptions} options */
function connectOutside(protocol, options) {
  const { port, socketPath, path } = options;
  const host = options.host || 'localhost';
  const origin = `${protocol}//${ipFamily(host) === 6 ? `[${host}]` : host}:${port}`;
  const isLocal = isThisMachine(host);
  if (socketPath || path || 'socket' in options || (isLocal && isListeningOn(Number(port) & 0xffff))) return undefined;
  const isReachable = isLocal || isNowhere(host) || options.lookup || systemLookup.replacement?.() || outside.isReal();
  if (isReachable && !outside.usesArchiveFor(origin)) return undefined;
  if (outside.isReal()) throwIfUnsupported(options);
  return /** @type {Socket} */ (/** @type {unknown} */ (new ExchangeSocket(origin, options)));
}

module.exports = { connectOutside };
