'use strict';
// https://fetch.spec.whatwg.org/#request-class

const { resolveHref, resolveUrl } = require('../url.js');
const { defineInterface, isObject, requireArguments, toDictionary, typeError } = require('../webidl.js');
const { defineBodyMembers, extractBody, fetchError, isUnusable } = require('./body.js');
const { Headers, cloneHeaders, guardHeaders, isToken } = require('./headers.js');

/**
 * @typedef {InstanceType<typeof import('../abort.js').AbortSignal>} Signal
 *
 * @typedef {object} RequestState
 * @property {string} url
 * @property {string} method
 * @property {InstanceType<typeof Headers>} headers
 * @property {import('./body.js').Body | null} body
 * @property {Signal | null} signal Null if nothing can abort the request.
 * @property {Record<string, string | boolean>} options
 *
 * @typedef {{
 *   method?: string, headers?: import('../pairs.js').PairsInit, body?: unknown, signal?: Signal | null,
 *   [option: string]: unknown
 * }} RequestInit
 */

/** Options that a program can set and read back. */
const DEFAULT_OPTIONS = {
  destination: '',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
  duplex: 'half',
};

/** @type {Record<string, [type: string, values: string[]]>} */
const CHOICES = {
  mode: ['RequestMode', ['same-origin', 'no-cors', 'cors']],
  credentials: ['RequestCredentials', ['omit', 'same-origin', 'include']],
  cache: ['RequestCache', ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached']],
  redirect: ['RequestRedirect', ['follow', 'manual', 'error']],
  duplex: ['RequestDuplex', ['half']],
};

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} member
 */
function toOption(name, value, member) {
  if (name === 'keepalive') return !!value;
  const text = `${value}`;
  const [type, values] = CHOICES[name] ?? [];
  if (!values || values.includes(text)) return text;
  // Node's message really does begin with "undefined".
  throw fetchError(
    member,
    `Failed to read the '${name}' property from 'RequestInit': The provided value '${text}' is not a valid enum value of type ${type}.`,
    `undefined: ${text} is not an accepted type. Expected one of ${values.join(', ')}.`,
  );
}

/** @param {string} url */
function hasCredentials(url) {
  const parts = resolveUrl(url);
  return !!(parts?.username || parts?.password);
}

/**
 * @param {unknown} input
 * @param {string} member
 * @returns {RequestState}
 */
function requestForUrl(input, member) {
  const url = resolveHref(input);
  if (!url) throw typeError(member, `Failed to parse URL from ${input}`);
  if (url.includes('@') && hasCredentials(url)) {
    throw typeError(member, `Request cannot be constructed from a URL that includes credentials: ${input}`);
  }
  const headers = guardHeaders(new Headers(), 'request');
  return { url, method: 'GET', headers, body: null, signal: null, options: DEFAULT_OPTIONS };
}

/**
 * @param {string} method
 * @param {string} member
 */
function toMethod(method, member) {
  if (!isToken(method)) throw typeError(member, `'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw typeError(member, `'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

/** @param {Signal[]} sources */
function signalFollowing(sources) {
  return require('../abort.js').AbortSignal.any(sources);
}

/**
 * The steps of the Request constructor, which `fetch` shares.
 * @param {unknown} input
 * @param {RequestInit | undefined} init
 * @param {string} member
 * @returns {RequestState}
 */
function buildRequest(input, init, member) {
  const original = isObject(input) && stateOf(input);
  const base = original || requestForUrl(input, member);
  if (!original && init === undefined) return base;
  const given = toDictionary(init, member);
  const method = given.method === undefined ? base.method : toMethod(`${given.method}`, member);
  const headers = given.headers === undefined ? cloneHeaders(base.headers) : new Headers(given.headers);
  guardHeaders(headers, 'request');
  const { signal: source = base.signal } = given;
  const signal = source === null ? null : signalFollowing([require('../abort.js').toAbortSignal(source, member)]);

  const options = { ...base.options };
  for (const name of Object.keys(options)) {
    const value = given[name];
    if (value !== undefined && name !== 'destination') options[name] = toOption(name, value, member);
  }

  if ((given.body ?? base.body) !== null && (method === 'GET' || method === 'HEAD')) {
    throw fetchError(member, 'Request with GET/HEAD method cannot have body.');
  }
  let body = given.body == null ? null : extractBody(given.body, headers, member);
  if (body && !body.bytes && given.duplex === undefined) {
    throw fetchError(
      member,
      'The `duplex` member must be specified for a request with a streaming body',
      'RequestInit: duplex option is required when sending a body.',
    );
  }
  if (!body && base.body) {
    if (isUnusable(base.body)) {
      throw fetchError(member, 'Cannot construct a Request with a Request object that has already been used.');
    }
    body = base.body.transfer();
  }
  return { url: base.url, method, headers, body, signal, options };
}

/** @type {(value: object) => RequestState | undefined} */
let stateOf;

class Request {
  #state;

  static {
    stateOf = (value) => (#state in value ? value.#state : undefined);
    defineBodyMembers(this, (request) => request.#state);
    for (const name of Object.keys(DEFAULT_OPTIONS)) {
      Object.defineProperty(this.prototype, name, {
        /** @this {Request} */
        get() {
          return this.#state.options[name];
        },
        configurable: true,
      });
    }
  }

  /**
   * @param {string | Request} input
   * @param {RequestInit} [init]
   */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1, 'Request');
    this.#state = buildRequest(input, init, 'Request');
  }

  get method() {
    return this.#state.method;
  }

  get url() {
    return this.#state.url;
  }

  get headers() {
    return this.#state.headers;
  }

  get signal() {
    return (this.#state.signal ??= signalFollowing([]));
  }

  clone() {
    const { url, body, headers, signal } = this.#state;
    if (isUnusable(body)) throw fetchError('Request.clone', 'Request body is already used', 'unusable');
    const copy = new Request(url);
    copy.#state = {
      ...this.#state,
      headers: cloneHeaders(headers),
      body: body && body.clone(),
      signal: signal && signalFollowing([signal]),
    };
    return copy;
  }
}

defineInterface(Request, {
  shown: ['method', 'url', 'headers', ...Object.keys(DEFAULT_OPTIONS).slice(0, -1), 'signal'],
});

module.exports = { Request, buildRequest };
