'use strict';

const { Buffer } = require('./buffer.js');

/** @typedef {{ maxKeys?: number, decodeURIComponent?: unknown, encodeURIComponent?: unknown }} Options */

const DEFAULT_MAX_KEYS = 1000;

/** What is no valid escape stays as it is. @param {string} text @param {boolean} [decodeSpaces] */
function unescapeBuffer(text, decodeSpaces) {
  const spaced = decodeSpaces ? text.replaceAll('+', ' ') : text;
  return Buffer.from(
    spaced.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );
}

/** @param {string} text @param {boolean} [decodeSpaces] */
function unescape(text, decodeSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return querystring.unescapeBuffer(text, decodeSpaces).toString();
  }
}

/** @param {any} value */
function escape(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  if (text.isWellFormed()) return encodeURIComponent(text);
  throw require('./internal/errors.js').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
}

/** @param {unknown} value */
function textOf(value) {
  return ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';
}

/** @param {any} object @param {string} [separator] @param {string} [equals] @param {Options} [options] */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const pairs = Object.entries(object).flatMap(([key, value]) => {
    const front = `${encode(key)}${equals || '='}`;
    return Array.from(Array.isArray(value) ? value : [value], (each) => front + encode(textOf(each)));
  });
  return pairs.join(separator || '&');
}

/** @param {Options} [options] @returns {(text: string) => string} */
function decoderFor(options) {
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  if (decode === unescape) return (text) => (/%[\da-f]{2}/i.test(text) ? unescape : String)(text.replaceAll('+', ' '));
  return (text) => {
    try {
      return text && decode(text.replaceAll('+', '%20'));
    } catch {
      return querystring.unescape(text.replaceAll('+', '%20'), true);
    }
  };
}

/** @param {unknown} query @param {unknown} [separator] @param {unknown} [equals] @param {Options} [options] */
function parse(query, separator, equals, options) {
  /** @type {Record<string, string | string[]>} */
  const result = Object.create(null);
  if (typeof query !== 'string') return result;
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  const [decode, sign] = [decoderFor(options), String(equals || '=')];
  const between = String(separator || '&');
  for (const pair of between
    ? query.split(between, maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)
    : [query]) {
    if (pair === '') continue;
    const at = pair.includes(sign) ? pair.indexOf(sign) : pair.length;
    const [key, value] = [decode(pair.slice(0, at)), decode(pair.slice(at + sign.length))];
    const earlier = result[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else result[key] = earlier === undefined ? value : [earlier, value];
  }
  return result;
}

/** Programs replace `escape` and `unescape` here, and the other functions follow. */
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
