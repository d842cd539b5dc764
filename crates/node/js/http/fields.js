'use strict';
// The rules for the names and values of header fields.

const { codedError, invalidArgValue } = require('../internal/errors.js');

/** @import { FieldValue, Fields } from './types.js' */

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s]+(?:="[^"]*")?)*$/;
const NOT_IN_A_LINE = /[^\t -~\x80-\xff]/;

/** If one of these fields is repeated, only the first counts. */
const SINGULAR = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/** @param {string} text */
const isOneLine = (text) => !NOT_IN_A_LINE.test(text);

/** @param {unknown} name */
function validateHeaderName(name, label = 'Header name') {
  if (typeof name === 'string' && TOKEN.test(name)) return;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (typeof value !== 'number' && !isOneLine(`${value}`)) {
    throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

/** @param {Fields} fields @returns {[string, FieldValue][]} */
function pairsOf(fields) {
  if (!Array.isArray(fields)) return /** @type {[string, FieldValue][]} */ (Object.entries(fields));
  if (Array.isArray(fields[0])) return fields;
  if (fields.length % 2 !== 0) throw invalidArgValue('headers', fields);
  return Array.from({ length: fields.length / 2 }, (_, index) => [fields[2 * index], fields[2 * index + 1]]);
}

/** As in `message.headers`. @param {string[]} raw @param {boolean} joinsAll */
function merge(raw, joinsAll) {
  /** @type {Record<string, any>} */
  const merged = {};
  for (let index = 0; index < raw.length; index += 2) {
    const name = raw[index].toLowerCase();
    const value = raw[index + 1];
    if (name === 'set-cookie') (merged[name] ??= []).push(value);
    else if (!Object.hasOwn(merged, name)) merged[name] = value;
    else if (joinsAll || !SINGULAR.has(name)) merged[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return merged;
}

/** As in `message.headersDistinct`. @param {string[]} raw */
function group(raw) {
  /** @type {Record<string, string[]>} */
  const groups = Object.create(null);
  for (let index = 0; index < raw.length; index += 2) (groups[raw[index].toLowerCase()] ??= []).push(raw[index + 1]);
  return groups;
}

/** For the option `uniqueHeaders`. @param {unknown} names */
const setOfNames = (names) => (Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : undefined);

/** The value of `Link` in early hints. @param {unknown} link */
function linkValue(link) {
  const links = [link].flat();
  if (links.every((each) => typeof each === 'string' && LINK.test(each))) return links.join(', ');
  throw invalidArgValue('hints', link, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
}

module.exports = {
  TOKEN,
  linkValue,
  group,
  isOneLine,
  merge,
  pairsOf,
  setOfNames,
  validateHeaderName,
  validateHeaderValue,
};
