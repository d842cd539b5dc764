'use strict';
// The cookies of a page, its iframes and its workers: https://httpwg.org/specs/rfc6265.html#storage-model

const { peekNow, timeOrigin } = require('#web/runtime.native');
const { parseUrl } = require('#web/url.native');
const { jar, setJar } = require('../cookies.native');

/**
 * @typedef {object} Cookie
 * @property {string} name
 * @property {string} value
 * @property {string} domain With a dot in front if it holds for subdomains too.
 * @property {string} path
 * @property {number} expires
 * @property {boolean} isSecure
 * @property {boolean} isHttpOnly
 *
 * @typedef {'script' | 'http'} Reader
 */

const MAX_BYTES = 4096;
/** Chromium keeps no cookie for longer than 400 days. */
const MAX_AGE_MS = 400 * 86_400_000;
const OWN_HOST = 'localhost';
/** Places in the list that `parseUrl` returns. */
const [HOSTNAME, PATHNAME] = [6, 8];

/** @returns {Cookie[]} oldest first */
const liveCookies = () => JSON.parse(jar() || '[]').filter((/** @type {Cookie} */ { expires }) => expires > now());
const now = () => timeOrigin() + peekNow();

/** @param {string} url */
function partsOf(url) {
  const parts = parseUrl(url, undefined) ?? [];
  const host = parts[HOSTNAME] ?? '';
  const isSecure = url.startsWith('https:') || /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(host);
  return { host, path: parts[PATHNAME] ?? '/', isSecure };
}

/** @param {string} domain @param {string} host */
const covers = (domain, host) => (domain.startsWith('.') ? `.${host}`.endsWith(domain) : domain === host);

/** @param {string} text @returns {[string, string] | null} */
function splitPair(text) {
  const sign = text.indexOf('=');
  return sign < 0 ? null : [text.slice(0, sign).trim(), text.slice(sign + 1).trim()];
}

/** @param {string} url @param {Reader} reader */
function readCookies(url, reader) {
  const place = partsOf(url);
  const applies = (/** @type {Cookie} */ { domain, path, isSecure, isHttpOnly }) =>
    covers(domain, place.host) &&
    (place.path === path || place.path.startsWith(path.replace(/\/?$/, '/'))) &&
    (place.isSecure || !isSecure) &&
    (reader === 'http' || !isHttpOnly);
  const found = liveCookies()
    .filter(applies)
    .sort((a, b) => b.path.length - a.path.length);
  return found.map(({ name, value }) => (name ? `${name}=${value}` : value)).join('; ');
}

/** @param {string} text @param {string} url @returns {Cookie | null} null if a browser refuses it */
function parseCookie(text, url) {
  const [first, ...rest] = text.split(';');
  const [name, value] = splitPair(first) ?? ['', first.trim()];
  const given = new Map(
    rest.map((each) => splitPair(each) ?? [each.trim(), '']).map(([key, detail]) => [key.toLowerCase(), detail]),
  );
  const { host, path: own, isSecure: isSecureUrl } = partsOf(url);
  const named = given.get('domain')?.toLowerCase().replace(/^\./, '') ?? '';
  const domain = named.includes('.') ? `.${named}` : named || host;
  const [isSecure, crossesSites] = [given.has('secure'), given.get('samesite')?.toLowerCase() === 'none'];
  const isAllowed =
    covers(domain, host) &&
    (crossesSites || host === OWN_HOST) &&
    (isSecure ? isSecureUrl : !crossesSites && !/^__(host|secure)-/i.test(name));
  if (!isAllowed || !(name || value) || name.length + value.length > MAX_BYTES) return null;
  const path = given.get('path')?.startsWith('/') ? `${given.get('path')}` : own.slice(0, own.lastIndexOf('/')) || '/';
  const times = [
    now() + parseInt(given.get('max-age') ?? '') * 1000,
    Date.parse(given.get('expires')?.replaceAll('-', ' ') ?? ''),
  ];
  const expires = Math.min(times.find((time) => !Number.isNaN(time)) ?? Infinity, now() + MAX_AGE_MS);
  return { name, value, domain, path, expires, isSecure, isHttpOnly: given.has('httponly') };
}

/** @param {string} text @param {string} url @param {Reader} writer */
function writeCookie(text, url, writer) {
  const [cookie, cookies] = [parseCookie(text, url), liveCookies()];
  if (!cookie) return;
  const { name, domain, path } = cookie;
  const index = cookies.findIndex((each) => each.name === name && each.domain === domain && each.path === path);
  if (writer === 'script' && (cookie.isHttpOnly || cookies[index]?.isHttpOnly)) return;
  // A cookie keeps its place only if its value stays.
  if (cookies[index]?.value === cookie.value) cookies[index] = cookie;
  const others = cookies.filter((each, place) => place !== index || each === cookie);
  setJar(JSON.stringify(others.includes(cookie) ? others : [...others, cookie]));
}

module.exports = { readCookies, writeCookie };
