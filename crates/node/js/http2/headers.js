'use strict';
// Header fields: from a program's object to a list of names and values, back again, and what RFC 9113 allows in a list.

const { TOKEN } = require('../http/fields.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { http2Error } = require('./errors.js');

/** @typedef {Record<string | symbol, any>} Headers */
/** Names and values in turn, and the names that no table may hold. @typedef {[list: string[], sensitive: string[]]} Block */

const sensitiveHeaders = Symbol('sensitiveHeaders');

const OF_REQUESTS = [':method', ':authority', ':scheme', ':path', ':protocol'];
/** The pseudo-headers that each kind of block may have. */
const PSEUDO = { request: [...OF_REQUESTS, ':status'], response: [':status'], trailers: /** @type {string[]} */ ([]) };
const OF_CONNECTIONS = new Set([
  'connection',
  'upgrade',
  'http2-settings',
  'transfer-encoding',
  'keep-alive',
  'proxy-connection',
]);
const SINGLE = new Set([
  ...PSEUDO.request,
  ...`access-control-allow-credentials access-control-max-age access-control-request-method age authorization
  content-encoding content-language content-length content-location content-md5 content-range content-type date dnt
  etag expires from host if-match if-modified-since if-none-match if-range if-unmodified-since last-modified location
  max-forwards proxy-authorization range referer retry-after tk upgrade-insecure-requests user-agent
  x-content-type-options`.split(/\s+/),
]);

/** @param {string} name @param {unknown} value */
const isOfConnection = (name, value) => OF_CONNECTIONS.has(name) || (name === 'te' && `${value}` !== 'trailers');

/** Copies an object, or gathers a flat list by its names. @param {any} given @returns {Headers} */
function copyHeaders(given, takesList = false) {
  const isList = takesList && Array.isArray(given);
  if (given !== undefined && !isList && (typeof given !== 'object' || given === null || Array.isArray(given))) {
    throw invalidArgType('headers', takesList ? ['Object', 'Array'] : 'Object', given);
  }
  if (!isList) return Object.assign(Object.create(null), given);
  if (given.length % 2 !== 0) throw invalidArgValue('headers', given);
  const headers = Object.create(null);
  for (let at = 0; at < given.length; at += 2) {
    headers[given[at]] = given[at] in headers ? [headers[given[at]], given[at + 1]].flat() : given[at + 1];
  }
  return sensitiveHeaders in given ? Object.assign(headers, { [sensitiveHeaders]: given[sensitiveHeaders] }) : headers;
}

/**
 * @param {Headers} headers @param {keyof PSEUDO} kind @param {{ strictSingleValueFields?: boolean }} options
 * @param {unknown} [given] A flat list keeps its order.
 * @returns {Block}
 */
function toBlock(headers, kind, options, given) {
  /** @type {[string, any][]} */
  let entries = Object.entries(headers);
  if (Array.isArray(given)) {
    const listed = given.flatMap((name, at) =>
      at % 2 === 0 && `${name}`[0] !== ':' ? [/** @type {[string, any]} */ ([name, given[at + 1]])] : [],
    );
    entries = [...listed, ...entries.filter(([name]) => !listed.some(([other]) => other === name))];
  }
  /** @type {string[][]} */
  const [pseudo, ordinary, singles] = [[], [], []];
  for (const [key, value] of entries) {
    if (value === undefined || key === '') continue;
    const [name, values] = [key.toLowerCase(), Array.isArray(value) ? value : [value]];
    if (values.length === 0) continue;
    if (options.strictSingleValueFields !== false && SINGLE.has(name)) {
      if (values.length > 1 || singles.includes(name)) throw http2Error('HEADER_SINGLE_VALUE', name);
      singles.push(name);
    }
    const isPseudo = name[0] === ':';
    if (isPseudo && !PSEUDO[kind].includes(name)) throw http2Error('INVALID_PSEUDOHEADER', name);
    if (!isPseudo && !TOKEN.test(name))
      throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `Header name must be a valid HTTP token ["${name}"]`);
    if (isOfConnection(name, value)) throw http2Error('INVALID_CONNECTION_HEADERS', name);
    for (const each of values) (isPseudo ? pseudo : ordinary).push(name, String(each));
  }
  const sensitive = headers[sensitiveHeaders] ?? [];
  if (!Array.isArray(sensitive)) throw invalidArgValue('headers[http2.neverIndex]', sensitive);
  // nghttp2 also keeps credentials, and cookies that are short enough to guess, out of its table.
  const secret = ordinary.filter(
    (name, at) => at % 2 === 0 && (name === 'authorization' || (name === 'cookie' && ordinary[at + 1].length < 20)),
  );
  return [
    [...pseudo, ...ordinary],
    [...sensitive.map((name) => name.toLowerCase()), ...secret],
  ];
}

/** @param {Block} block */
function toHeaders([list, sensitive]) {
  /** @type {Headers} */
  const headers = Object.create(null);
  for (let at = 0; at < list.length; at += 2) {
    const [name, value] = [list[at], list[at + 1]];
    if (name === 'set-cookie') (headers[name] ??= []).push(value);
    else if (headers[name] === undefined) headers[name] = name === ':status' ? Number(value) : value;
    else if (!SINGLE.has(name)) headers[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}

/** Leaves out the ordinary fields that are invalid, as Node does. @param {string[]} list @param {boolean} allowsSpaces */
function withoutInvalid(list, allowsSpaces) {
  const invalid = allowsSpaces ? /[^\t -~\x80-\xff]/ : /[^\t -~\x80-\xff]|^[ \t]|[ \t]$/;
  return list.filter((_, at) => {
    const [name, value] = [list[at & ~1], list[at | 1]];
    return name[0] === ':' || (TOKEN.test(name) && !invalid.test(value));
  });
}

/** @param {string[]} list @param {keyof PSEUDO} kind @param {boolean} allowsProtocol */
function isWellFormed(list, kind, allowsProtocol) {
  /** @type {Record<string, string>} */
  const seen = Object.create(null);
  const allowed = kind === 'request' ? OF_REQUESTS : PSEUDO[kind];
  for (let at = 0; at < list.length; at += 2) {
    const [name, value] = [list[at], list[at + 1]];
    if (name[0] === ':') {
      if (
        name in seen ||
        !allowed.includes(name) ||
        (at > 0 && list[at - 2][0] !== ':') ||
        !/^[!-~\x80-\xff]+$/.test(value)
      )
        return false;
    } else if (/[A-Z]/.test(name) || (name !== 'http2-settings' && isOfConnection(name, value))) return false;
    else if (name === 'content-length' && (name in seen || !/^\d+$/.test(value))) return false;
    seen[name] = value;
  }
  if (kind !== 'request') return kind === 'trailers' || /^(?!101)[1-9]\d\d$/.test(seen[':status']);
  const { ':method': method, ':authority': authority, ':scheme': scheme, ':path': path, ':protocol': protocol } = seen;
  if (protocol && !(allowsProtocol && method === 'CONNECT')) return false;
  if (method === 'CONNECT' && !protocol) return Boolean(authority) && !scheme && !path;
  const isPathFit = !/^https?$/.test(scheme) || path?.[0] === '/' || (path === '*' && method === 'OPTIONS');
  return Boolean(method && scheme && path && (authority || seen.host)) && isPathFit;
}

/** @param {string[]} list @param {string} name */
function valueIn(list, name) {
  for (let at = 0; at < list.length; at += 2) if (list[at] === name) return list[at + 1];
  return undefined;
}

module.exports = { PSEUDO, copyHeaders, isWellFormed, sensitiveHeaders, toBlock, toHeaders, valueIn, withoutInvalid };
