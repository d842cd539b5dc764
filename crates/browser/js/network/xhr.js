'use strict';
// https://xhr.spec.whatwg.org/#interface-xmlhttprequest

const { EventTarget, defineEventHandlers } = require('#web/events.js');
const { serialize } = require('#web/fetch/body.js');
const { isToken } = require('#web/fetch/headers.js');
const host = require('#web/host.js');
const { resolveHref } = require('#web/url.js');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError, domException } = require('../base/idl.js');
const { PROGRESS_TYPES } = require('./progress.js');
const { STATES, Transfer } = require('./xhr-transfer.js');

const { OPENED, LOADING, DONE } = STATES;
const RESPONSE_TYPES = ['', 'arraybuffer', 'blob', 'document', 'json', 'text'];

/**
 * @param {string} method
 * @param {string} problem
 */
function methodError(method, problem, name = 'InvalidStateError') {
  return domError(name, `XMLHttpRequest.${method}`, problem);
}

/**
 * @param {'read' | 'set'} access
 * @param {string} property
 * @param {string} problem
 */
function propertyError(access, property, problem, name = 'InvalidStateError') {
  const owner = `${access === 'read' ? 'from' : 'on'} 'XMLHttpRequest'`;
  return domException(name, `Failed to ${access} the '${property}' property ${owner}: ${problem}`);
}

class XMLHttpRequestEventTarget extends EventTarget {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'XMLHttpRequestEventTarget');
    super();
  }
}

class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #upload = new XMLHttpRequestUpload(internal);
  #transfer = new Transfer(this, this.#upload);
  #responseType = '';

  constructor() {
    super(internal);
  }

  get readyState() {
    return this.#transfer.state;
  }

  get upload() {
    return this.#upload;
  }

  get #blocksPage() {
    return host.hasDocument && !this.#transfer.isAsync;
  }

  get timeout() {
    return this.#transfer.timeout;
  }

  set timeout(milliseconds) {
    if (this.#blocksPage) {
      const problem = 'Timeouts cannot be set for synchronous requests made from a document.';
      throw propertyError('set', 'timeout', problem, 'InvalidAccessError');
    }
    this.#transfer.timeout = milliseconds >>> 0;
    this.#transfer.watchTime();
  }

  get withCredentials() {
    return this.#transfer.credentials === 'include';
  }

  set withCredentials(value) {
    if (this.#transfer.state > OPENED || this.#transfer.isSent) {
      const problem = "The value may only be set if the object's state is UNSENT or OPENED.";
      throw propertyError('set', 'withCredentials', problem);
    }
    this.#transfer.credentials = value ? 'include' : 'same-origin';
  }

  get responseType() {
    return this.#responseType;
  }

  set responseType(value) {
    const type = `${value}`;
    if (!RESPONSE_TYPES.includes(type) || (type === 'document' && !host.hasDocument)) return;
    if (this.#transfer.state >= LOADING) {
      const problem = "The response type cannot be set if the object's state is LOADING or DONE.";
      throw propertyError('set', 'responseType', problem);
    }
    if (this.#blocksPage) {
      const problem = 'The response type cannot be changed for synchronous requests made from a document.';
      throw propertyError('set', 'responseType', problem, 'InvalidAccessError');
    }
    this.#responseType = type;
  }

  /**
   * @param {string} method
   * @param {string} address
   * @param {unknown[]} rest Whether it is asynchronous. Passing undefined says that it is not.
   */
  open(method, address, ...rest) {
    requireArguments(arguments.length, 2, 'XMLHttpRequest.open');
    const name = `${method}`;
    const url = resolveHref(address);
    const isAsync = rest.length === 0 || !!rest[0];
    if (!url) throw methodError('open', 'Invalid URL', 'SyntaxError');
    if (!isToken(name)) throw methodError('open', `'${name}' is not a valid HTTP method.`, 'SyntaxError');
    if (/^(connect|trace|track)$/i.test(name))
      throw methodError('open', `'${name}' HTTP method is unsupported.`, 'SecurityError');
    if (!isAsync && host.hasDocument) this.#requireSyncAllowed();
    this.#transfer.open(name.toUpperCase(), url, isAsync);
  }

  #requireSyncAllowed() {
    const problem =
      (this.#responseType && 'Synchronous requests from a document must not set a response type.') ||
      (this.#transfer.timeout && 'Synchronous requests must not set a timeout.');
    if (problem) throw methodError('open', problem, 'InvalidAccessError');
  }

  /** @param {string} method */
  #requireUnsent(method) {
    const { state, isSent } = this.#transfer;
    if (state !== OPENED || isSent) throw methodError(method, "The object's state must be OPENED.");
  }

  /**
   * The simulated server reads no headers, so they are only checked.
   * @param {string} name
   * @param {string} value
   */
  setRequestHeader(name, value) {
    const method = 'setRequestHeader';
    requireArguments(arguments.length, 2, `XMLHttpRequest.${method}`);
    this.#requireUnsent(method);
    if (!isToken(`${name}`))
      throw methodError(method, `'${name}' is not a valid HTTP header field name.`, 'SyntaxError');
    if (/[\r\n]/.test(`${value}`.trim())) {
      throw methodError(method, `'${value}' is not a valid HTTP header field value.`, 'SyntaxError');
    }
    this.#transfer.headers.push([`${name}`.toLowerCase(), `${value}`.trim()]);
  }

  /** @param {unknown} [body] */
  send(body = null) {
    this.#requireUnsent('send');
    const transfer = this.#transfer;
    const hasBody = body !== null && transfer.method !== 'GET' && transfer.method !== 'HEAD';
    const { bytes, type } = hasBody ? serialize(body) : {};
    if (type && !transfer.headers.some(([name]) => name === 'content-type'))
      transfer.headers.push(['content-type', type]);
    if (transfer.isAsync) return transfer.send(bytes, this.#responseType === 'blob');
    const fault = transfer.sendAndWait(bytes);
    if (fault)
      throw methodError(
        'send',
        `Failed to load '${transfer.url}'.`,
        fault === 'error' ? 'NetworkError' : 'TimeoutError',
      );
  }

  abort() {
    this.#transfer.abort();
  }

  /** @param {string} type */
  overrideMimeType(type) {
    requireArguments(arguments.length, 1, 'XMLHttpRequest.overrideMimeType');
    if (this.#transfer.state >= LOADING) {
      throw methodError('overrideMimeType', 'MimeType cannot be overridden when the state is LOADING or DONE.');
    }
    this.#transfer.overriddenType = `${type}`;
  }

  get responseURL() {
    return this.#transfer.received?.response.url ?? '';
  }

  get status() {
    return this.#transfer.received?.response.status ?? 0;
  }

  get statusText() {
    return this.#transfer.received?.response.statusText ?? '';
  }

  /** @param {string} name */
  getResponseHeader(name) {
    requireArguments(arguments.length, 1, 'XMLHttpRequest.getResponseHeader');
    return isToken(`${name}`) ? (this.#transfer.received?.response.headers.get(name) ?? null) : null;
  }

  getAllResponseHeaders() {
    const headers = /** @type {Iterable<string[]>} */ (this.#transfer.received?.response.headers ?? []);
    return Array.from(headers, ([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  get response() {
    const type = this.#responseType;
    return type === '' || type === 'text' ? (this.#transfer.received?.text ?? '') : this.#whole();
  }

  get responseText() {
    this.#requireType('responseText', 'text');
    return this.#transfer.received?.text ?? '';
  }

  get responseXML() {
    this.#requireType('responseXML', 'document');
    return this.#whole();
  }

  #whole() {
    const { state, received } = this.#transfer;
    return state === DONE && received ? received.as(this.#responseType) : null;
  }

  /**
   * @param {string} property
   * @param {string} type
   */
  #requireType(property, type) {
    const actual = this.#responseType;
    if (actual === '' || actual === type) return;
    const problem = `The value is only accessible if the object's 'responseType' is '' or '${type}' (was '${actual}').`;
    throw propertyError('read', property, problem);
  }
}

defineInterface(XMLHttpRequestEventTarget);
defineInterface(XMLHttpRequestUpload);
defineInterface(XMLHttpRequest, { constants: STATES });
defineEventHandlers(XMLHttpRequestEventTarget.prototype, [...PROGRESS_TYPES, 'timeout']);
defineEventHandlers(XMLHttpRequest.prototype, ['readystatechange']);
if (!host.hasDocument) Reflect.deleteProperty(XMLHttpRequest.prototype, 'responseXML');

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload };
