'use strict';
// The lenient parser behind `url.parse`. It follows no standard, and gives null for each part that is absent.

const { URL } = require('#web/url.js');
const { codedError } = require('../internal/errors.js');
const { validateString } = require('../internal/validate.js');

/** @import { Parts } from './legacy.js' */

/** Schemes that always have a host. */
const SLASHED = /^(?:https?|ftp|gopher|file|wss?):?$/;
const ESCAPED = /[\t\n\r "'<>\\^`{|}]/g;
const BLANK = '[\\0-\\x20\\xa0\\ufeff]+';
const OUTER_BLANKS = new RegExp(`^${BLANK}|${BLANK}$`, 'g');
const FORBIDDEN_IN_HOST = new RegExp(`[\\0\\t\\n\\r #%/:<>?@[\\\\\\]^|]`);
const FORBIDDEN_IN_IPV6 = new RegExp(`[\\0\\t\\n\\r #%/<>?@\\\\^|]`);
const LONGEST_HOSTNAME = 255;

/** @param {string} character */
const percentEncode = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
/** @param {string} hostname */
const isBracketed = (hostname) => hostname.startsWith('[') && hostname.endsWith(']');
/** @param {string} input */
const invalidUrl = (input) => Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });

/** @param {Parts} url */
function splitHost(url) {
  const [, hostname, port] = /^(.*?)(?::(\d*))?$/s.exec(url.host ?? '') ?? [];
  if (port) url.port = port;
  if (hostname) url.hostname = hostname;
}

/** @param {string} hostname @param {string} input */
function toAscii(hostname, input) {
  const ascii = /\P{ASCII}/u.test(hostname) ? URL.parse(`http://${hostname}`)?.hostname : hostname;
  if (!ascii || FORBIDDEN_IN_HOST.test(ascii)) throw invalidUrl(input);
  return ascii;
}

/** Reads the credentials and the host, and gives what follows. @param {Parts} url @param {string} text @param {string} input */
function takeAuthority(url, text, input) {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at !== -1) url.auth = decodeURIComponent(authority.slice(0, at));
  url.host = authority.slice(at + 1).split(/[ "%';<>\\^`{|}]/, 1)[0];
  const rest = authority.slice(at + 1 + url.host.length) + text.slice(end);
  splitHost(url);
  let hostname = (url.hostname ?? '').toLowerCase();
  const isIpv6 = isBracketed(hostname);
  if (!isIpv6 && hostname.includes(':')) {
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `The argument 'url' ${input}. Received 'Invalid port in url'`);
  }
  if (hostname.length > LONGEST_HOSTNAME) hostname = '';
  if (isIpv6 && FORBIDDEN_IN_IPV6.test(hostname)) throw invalidUrl(input);
  if (!isIpv6 && hostname !== '') hostname = toAscii(hostname, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isIpv6 ? hostname.slice(1, -1) : hostname;
  return isIpv6 && !rest.startsWith('/') ? `/${rest}` : rest;
}

/** @param {Parts} url @param {string} text @param {boolean} [parsesQuery] */
function takePath(url, text, parsesQuery) {
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text) ?? [];
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = parsesQuery ? require('../querystring.js').parse(search?.slice(1)) : (search?.slice(1) ?? null);
  url.pathname = pathname || (SLASHED.test(url.protocol ?? '') && url.hostname ? '/' : null);
  if (url.pathname || url.search) url.path = `${url.pathname ?? ''}${url.search ?? ''}`;
}

/**
 * Fills in every part but `href`.
 * @param {Parts} url @param {string} input @param {boolean} [parsesQuery] @param {boolean} [slashesDenoteHost]
 */
function parseInto(url, input, parsesQuery, slashesDenoteHost) {
  validateString(input, 'url');
  let rest = input.replace(OUTER_BLANKS, '').replace(/^[^?#]*/, (front) => front.replaceAll('\\', '/'));
  const isPlainPath = !slashesDenoteHost && !/#|^[^?]*@/.test(rest) && /^\/\/?(?!\/)\S*$/.test(rest);
  if (isPlainPath) return takePath(url, rest, parsesQuery);

  const scheme = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? '';
  if (scheme) url.protocol = scheme;
  rest = rest.slice(scheme.length);
  if (scheme === 'javascript:') return takePath(url, rest, parsesQuery);
  if (rest.startsWith('//') && (slashesDenoteHost || scheme || /^\/\/[^@/]+@[^@/]+/.test(rest))) {
    url.slashes = true;
    rest = rest.slice(2);
  }
  if (url.slashes || (scheme && !SLASHED.test(scheme))) rest = takeAuthority(url, rest, input);
  return takePath(url, rest.replace(ESCAPED, percentEncode), parsesQuery);
}

module.exports = { SLASHED, isBracketed, parseInto, percentEncode, splitHost };
