'use strict';
// The URL API that Node had before the standard one.

const { URL } = require('#web/url.js');
const { invalidArgType } = require('../internal/errors.js');
const { validateObject } = require('../internal/validate.js');
const { SLASHED, isBracketed, parseInto, percentEncode, splitHost } = require('./parse.js');

/**
 * @typedef {'protocol' | 'auth' | 'host' | 'port' | 'hostname' | 'hash' | 'search' | 'pathname' | 'path' | 'href'} Part
 * @typedef {Record<Part, string | null> & { slashes: boolean | null, query: string | object | null }} Parts
 */

const PARTS = [
  'protocol',
  'slashes',
  'auth',
  'host',
  'port',
  'hostname',
  'hash',
  'search',
  'query',
  'pathname',
  'path',
  'href',
];

/** @param {string} mark @param {string | null} part */
const beginning = (mark, part) => (!part || part.startsWith(mark) ? part || '' : mark + part);

/** @param {Parts} url */
function authorityOf({ auth, host, hostname, port }) {
  const credentials = auth ? `${encodeURIComponent(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  if (!hostname) return '';
  const name = hostname.includes(':') && !isBracketed(hostname) ? `[${hostname}]` : hostname;
  return `${credentials}${name}${port ? `:${port}` : ''}`;
}

/** @param {Parts} url */
function serialize(url) {
  const scheme = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  let authority = authorityOf(url);
  let pathname = (url.pathname || '').replace(/[#?]/g, percentEncode);
  if (url.slashes || (SLASHED.test(scheme) && authority))
    [authority, pathname] = [`//${authority}`, beginning('/', pathname)];
  else if (scheme === 'file:') authority = '//';
  const search = url.search || (typeof url.query === 'object' ? require('../querystring.js').stringify(url.query) : '');
  return scheme + authority + pathname + beginning('?', search).replaceAll('#', '%23') + beginning('#', url.hash);
}

/** @this {Parts} */
function Url() {
  for (const part of PARTS) Reflect.set(this, part, null);
}

/** @returns {Parts & typeof methods} */
const emptyUrl = () => Reflect.construct(Url, []);

const methods = {
  /** @this {Parts} @param {string} input @param {boolean} [parsesQuery] @param {boolean} [slashesDenoteHost] */
  parse(input, parsesQuery, slashesDenoteHost) {
    parseInto(this, input, parsesQuery, slashesDenoteHost);
    this.href = serialize(this);
    return this;
  },

  /** @this {Parts} */
  format() {
    return serialize(this);
  },

  /** @this {Parts} @param {string | Parts} relative */
  resolve(relative) {
    return serialize(resolveObject(this, relative));
  },

  /** @this {Parts} @param {string | Parts} relative */
  resolveObject(relative) {
    return resolveObject(this, relative);
  },

  /** @this {Parts} */
  parseHost() {
    splitHost(this);
  },
};
Object.assign(Url.prototype, methods);

/** @param {any} input @param {boolean} [parsesQuery] @param {boolean} [slashesDenoteHost] @returns {Parts} */
function parse(input, parsesQuery, slashesDenoteHost) {
  return input instanceof Url ? /** @type {Parts} */ (input) : emptyUrl().parse(input, parsesQuery, slashesDenoteHost);
}

/** @param {any} url A standard URL. @param {Record<string, unknown>} options */
function formatStandard(url, options) {
  validateObject(options, 'options');
  /** @type {any} */
  const copy = new URL(url.href);
  if (!(options.auth ?? true)) copy.username = copy.password = '';
  if (!(options.search ?? true)) copy.search = '';
  if (!(options.fragment ?? true)) copy.hash = '';
  return options.unicode ? copy.href.replace(copy.hostname, require('../punycode.js').toUnicode) : copy.href;
}

/** @param {any} url @param {Record<string, unknown>} [options] */
function format(url, options) {
  if (typeof url === 'string') return serialize(parse(url));
  if (typeof url !== 'object' || url === null) throw invalidArgType('urlObject', ['Object', 'string'], url);
  return url instanceof URL ? formatStandard(url, options || {}) : serialize(url);
}

/** @param {string | Parts} base @param {string | Parts} relative @returns {Parts} */
function resolveObject(base, relative) {
  const result = Object.assign(emptyUrl(), parse(base, false, true));
  require('./resolve.js').resolveInto(result, typeof relative === 'string' ? parse(relative, false, true) : relative);
  result.href = serialize(result);
  return result;
}

module.exports = {
  Url,
  format,
  parse,
  /** @param {string} base @param {string} relative */
  resolve: (base, relative) => serialize(resolveObject(base, parse(relative, false, true))),
  /** @param {string | Parts} base @param {string | Parts} relative */
  resolveObject: (base, relative) => (base ? resolveObject(base, relative) : relative),
};
