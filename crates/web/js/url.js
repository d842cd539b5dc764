'use strict';
// https://url.spec.whatwg.org/#url-class

const host = require('./host.js');
const { parseHref, parseUrl, setUrlAttribute } = require('./url.native');
const { defineInterface, requireArguments, toUSVString, typeError } = require('./webidl.js');

/** @typedef {InstanceType<typeof import('./url-search-params.js').URLSearchParams>} SearchParams */

const ATTRIBUTES = 'href origin protocol username password host hostname port pathname search hash'.split(' ');
const HREF = ATTRIBUTES.indexOf('href');
const SEARCH = ATTRIBUTES.indexOf('search');

/**
 * @param {unknown} input
 * @param {unknown} base
 */
function parse(input, base) {
  return parseUrl(toUSVString(input), base === undefined ? undefined : toUSVString(base));
}

/**
 * @param {string} member
 * @param {unknown} input
 * @param {unknown} base
 * @returns {never}
 */
function throwInvalid(member, input, base) {
  const error = typeError(member, 'Invalid URL', 'ERR_INVALID_URL');
  if (host.errorsHaveCodes) Object.assign(error, { input: `${input}` }, base !== undefined && { base: `${base}` });
  throw error;
}

class URL {
  #parts;
  /** @type {SearchParams | undefined} */
  #searchParams;

  /**
   * @param {string | URL} url
   * @param {string | URL} [base]
   */
  constructor(url, base = undefined) {
    requireArguments(arguments.length, 1, 'URL');
    this.#parts = parse(url, base) ?? throwInvalid('URL', url, base);
  }

  /**
   * @param {string | URL} url
   * @param {string | URL} [base]
   */
  static canParse(url, base = undefined) {
    requireArguments(arguments.length, 1, 'URL.canParse');
    return parse(url, base) !== undefined;
  }

  /**
   * @param {string | URL} url
   * @param {string | URL} [base]
   */
  static parse(url, base = undefined) {
    requireArguments(arguments.length, 1, 'URL.parse');
    const parts = parse(url, base);
    return parts ? /** @type {URL & UrlParts} */ (new URL(parts[HREF])) : null;
  }

  static {
    for (const [index, name] of ATTRIBUTES.entries()) {
      /** @type {PropertyDescriptor & ThisType<URL>} */
      const attribute = {
        get() {
          return this.#parts[index];
        },
        set(value) {
          this.#set(name, toUSVString(value));
        },
        configurable: true,
      };
      if (name === 'origin') attribute.set = undefined;
      Object.defineProperty(this.prototype, name, attribute);
    }
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    this.#parts =
      name === 'href'
        ? (parseUrl(value, undefined) ?? throwInvalid('URL.href', value, undefined))
        : setUrlAttribute(this.#parts[HREF], name, value);
    if (this.#searchParams && (name === 'href' || name === 'search')) this.#bindSearchParams(this.#searchParams);
  }

  /** @param {SearchParams} params */
  #bindSearchParams(params) {
    require('./url-search-params.js').bindToQuery(params, this.#parts[SEARCH], (query) => {
      this.#parts = setUrlAttribute(this.#parts[HREF], 'search', query);
    });
    return params;
  }

  get searchParams() {
    const { URLSearchParams } = require('./url-search-params.js');
    return (this.#searchParams ??= this.#bindSearchParams(new URLSearchParams()));
  }

  toString() {
    return this.#parts[HREF];
  }

  toJSON() {
    return this.#parts[HREF];
  }
}

defineInterface(URL, { shown: ATTRIBUTES.toSpliced(SEARCH + 1, 0, 'searchParams') });

/**
 * @typedef {Record<'href' | 'origin' | 'protocol' | 'username' | 'password' | 'host' | 'hostname' | 'port'
 *   | 'pathname' | 'search' | 'hash', string>} UrlParts
 */

/**
 * Parses an address against that of the page or worker.
 * @param {unknown} address
 * @returns {UrlParts | undefined}
 */
function resolveUrl(address) {
  const parts = parse(address, host.baseUrl());
  if (!parts) return undefined;
  // By index, since taking an array apart by its iterator is several times slower.
  const {
    0: href,
    1: origin,
    2: protocol,
    3: username,
    4: password,
    5: hostAndPort,
    6: hostname,
    7: port,
    8: pathname,
    9: search,
    10: hash,
  } = parts;
  return { href, origin, protocol, username, password, host: hostAndPort, hostname, port, pathname, search, hash };
}

/** The same, for a caller that needs none of the parts. @param {unknown} address */
function resolveHref(address) {
  return parseHref(toUSVString(address), host.baseUrl());
}

module.exports = {
  // The static block defines the attributes, which the type checker cannot see.
  URL: /** @type {(new (url: string | URL, base?: string | URL) => URL & UrlParts) & typeof URL} */ (URL),
  get URLSearchParams() {
    return require('./url-search-params.js').URLSearchParams;
  },
  resolveHref,
  resolveUrl,
};
