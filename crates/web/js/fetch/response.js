'use strict';
// https://fetch.spec.whatwg.org/#response-class

const { defineInterface, failure, internal, requireArguments, toDictionary, typeError } = require('../webidl.js');
const { defineBodyMembers, extractBody, fetchError, isUnusable } = require('./body.js');
const { Headers, cloneHeaders, guardHeaders, makeImmutable } = require('./headers.js');

/**
 * @typedef {object} ResponseState
 * @property {'basic' | 'cors' | 'default' | 'error' | 'opaque' | 'opaqueredirect'} type
 * @property {string} url
 * @property {boolean} [redirected]
 * @property {number} status
 * @property {string} statusText
 * @property {InstanceType<typeof Headers>} headers
 * @property {import('./body.js').Body | null} body
 *
 * @typedef {{ status?: number, statusText?: string, headers?: import('../pairs.js').PairsInit }} ResponseInit
 */

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
const BODILESS_STATUSES = [101, 103, 204, 205, 304];

/** @type {(response: Response) => ResponseState} */
let stateOf;

class Response {
  /** @type {ResponseState} */
  #state;

  static {
    stateOf = (response) => response.#state;
    defineBodyMembers(this, stateOf);
  }

  /**
   * @param {unknown} [body]
   * @param {ResponseInit} [init]
   */
  constructor(body = null, init = undefined) {
    if (body === internal) {
      this.#state = /** @type {ResponseState} */ (/** @type {unknown} */ (init));
      return;
    }
    const { headers, status: givenStatus = 200, statusText = '' } = toDictionary(init, 'Response');
    const status = givenStatus & 0xffff;
    if (status < 200 || status > 599) {
      throw new RangeError(failure('Response', `The status provided (${status}) is outside the range [200, 599].`));
    }
    if (/[^\t -~\x80-\xff]/.test(statusText)) throw typeError('Response', 'Invalid statusText');
    this.#state = {
      type: 'default',
      url: '',
      status,
      statusText: `${statusText}`,
      headers: guardHeaders(new Headers(headers), 'response'),
      body: null,
    };
    if (body !== null) this.#setBody(body);
  }

  /** @param {unknown} body */
  #setBody(body) {
    if (BODILESS_STATUSES.includes(this.#state.status)) {
      throw typeError('Response', 'Response with null body status cannot have body');
    }
    this.#state.body = extractBody(body, this.#state.headers, 'Response');
  }

  static error() {
    return createResponse({ type: 'error', status: 0, headers: makeImmutable(new Headers()) });
  }

  /** @param {string} url */
  static redirect(url, status = 302) {
    const member = 'Response.redirect';
    const location = require('../url.js').resolveHref(url);
    if (!location) throw typeError(member, `Failed to parse URL from ${url}`);
    if (!REDIRECT_STATUSES.includes(+status)) throw new RangeError(failure(member, 'Invalid status code'));
    return createResponse({ status: +status, headers: makeImmutable(new Headers({ location })) });
  }

  /**
   * @param {unknown} data
   * @param {ResponseInit} [init]
   */
  static json(data, init = undefined) {
    requireArguments(arguments.length, 1, 'Response.json');
    const text = JSON.stringify(data);
    if (text === undefined) throw typeError('Response.json', 'The data is not JSON serializable');
    const response = new Response(null, init);
    if (!response.headers.has('content-type')) response.headers.set('content-type', 'application/json');
    response.#setBody(text);
    return response;
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url;
  }

  get redirected() {
    return !!this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return this.#state.headers;
  }

  clone() {
    const { body, headers } = this.#state;
    if (isUnusable(body)) {
      const inNode = 'Response.clone: Body has already been consumed.';
      throw fetchError('Response.clone', 'Response body is already used', inNode);
    }
    return createResponse({ ...this.#state, headers: cloneHeaders(headers), body: body && body.clone() });
  }
}

defineInterface(Response, {
  shown: ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'],
});

/**
 * Makes a response that the constructor would refuse or could not express.
 * @param {Partial<ResponseState> & Pick<ResponseState, 'status' | 'headers'>} state
 */
function createResponse({ type = 'default', url = '', redirected, status, statusText = '', headers, body = null }) {
  /** @type {object} */
  const state = { type, url, redirected, status, statusText, headers, body };
  return new Response(internal, state);
}

module.exports = { BODILESS_STATUSES, REDIRECT_STATUSES, Response, createResponse, stateOf };
