'use strict';
// The way to a host that no socket of ours can reach: one behind TLS, or one that is recorded or replayed.
// A relay looks like a socket. It reads whole requests from what is written to it, and gives back their responses.

const outside = require('#web/outside.native');
const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { nextTick } = require('../ticks.native');
const net = require('../net.js');
const { isListeningOn } = require('../net.native');
const { isThisMachine, systemLookup } = require('../net/endpoints.js');
const { Anchor } = require('../net/handles.js');
const { Duplex } = require('../stream/duplex.js');
const { setTimeout } = require('../timers.js');
const { pairsOf } = require('./fields.js');
const { Parser } = require('./parser.js');

/** @import { Pairs, Part } from '#web/outside.native' */
/** @import { StartLine } from '../http.native' */
/** @import { Callback, Failure } from '../stream/types.js' */
/** @import { Bytes, RequestOptions, Socket } from './types.js' */

/** A real exchange follows none of these, and each changes who is reached or trusted. */
const MISSING_OPTIONS = `ca cert key pfx crl secureContext checkServerIdentity ciphers maxVersion pskCallback lookup
  localAddress localPort socketPath`.split(/\s+/);
/** What is said when the other side just closes. The request then has its own words for that. */
const CLOSINGS = ['socket hang up', 'aborted'];

class Relay extends Duplex {
  connecting = true;
  timeout = 0;
  #origin;
  #parser = new Parser('requestHead', { maxHeaderSize: 1 << 20 }, this);
  #anchor = new Anchor();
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
      unsupported(`An upgraded connection to ${this.#origin}`, 'only plain requests go over HTTPS or into a recording');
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
    // The last answer was whole at its stated length, but its end may still be on the way.
    if (this.#exchange !== undefined) outside.cancel(this.#exchange);
    this.#exchange = outside.exchange(method, url, headers, Buffer.concat(body), false, (part) => this.#take(part));
    this.#hasHead = false;
    this.#anchor.holds = true;
  }

  /** @param {Part} part */
  #take(part) {
    this.#idleTimer?.refresh();
    if (part[0] === 'head') this.#takeHead(part[1], part[2], part[3]);
    else if (part[0] === 'failure') this.#fail(part[1], part[2]);
    else if (part[0] === 'end') {
      this.#anchor.holds = false;
      if (this.#isChunked) this.push('0\r\n\r\n');
    } else if (!this.#isChunked) this.push(part[1]);
    else this.push(Buffer.concat([Buffer.from(`${part[1].length.toString(16)}\r\n`), part[1], Buffer.from('\r\n')]));
  }

  /** @param {string} code @param {string} message */
  #fail(code, message) {
    this.#anchor.holds = false;
    if (CLOSINGS.includes(message) || (this.#hasHead && code === 'ECONNRESET')) return void this.push(null);
    const syscall = /^(?:connect|getaddrinfo|read)(?= )/.exec(message)?.[0];
    this.destroy(Object.assign(new Error(message), { code }, syscall && { syscall }));
  }

  /** @param {number} status @param {string} reason @param {Pairs} headers */
  #takeHead(status, reason, headers) {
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
    this.#anchor.close();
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
    this.#anchor.setReferenced(true);
    return this;
  }

  unref() {
    this.#anchor.setReferenced(false);
    return this;
  }

  setKeepAlive() {
    return this;
  }

  setNoDelay() {
    return this;
  }
}

/** @param {RequestOptions & { servername?: string }} options */
function refuseMissingOptions(options) {
  const hasOtherName = options.servername && options.servername !== options.host;
  const name = hasOtherName ? 'servername' : MISSING_OPTIONS.find((each) => Reflect.get(options, each));
  const advice = name === 'ca' ? 'name the certificates to trust in NODE_EXTRA_CA_CERTS' : 'leave it out';
  if (name) unsupported(`The '${name}' option of a request that goes over HTTPS or into a recording`, advice);
}

/** A socket if one will do, and otherwise a relay. @param {string} protocol @param {RequestOptions} options */
function connect(protocol, options) {
  const { host = 'localhost', port, socketPath } = options;
  const origin = `${protocol}//${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
  const isLocal = isThisMachine(host);
  const isOurs = isLocal && isListeningOn(Number(port) & 0xffff);
  const isReachable =
    isOurs ||
    socketPath ||
    (!outside.usesArchiveFor(origin) &&
      (isLocal || options.lookup || systemLookup.replacement?.() || outside.isReal()));
  if (protocol === 'http:' && isReachable)
    return /** @type {Socket} */ (net.connect({ ...options, path: socketPath, encoding: undefined }));
  if (outside.isReal()) refuseMissingOptions(options);
  return /** @type {Socket} */ (/** @type {unknown} */ (new Relay(origin, options)));
}

module.exports = { connect };
