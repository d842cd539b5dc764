'use strict';
// `document.cookie`: https://httpwg.org/specs/rfc6265.html#storage-model. Requests neither send cookies nor set them.

const { peekNow, timeOrigin } = require('#web/runtime.native');
const { parseUrl } = require('#web/url.native');
const { baseUrl } = require('./address.js');
const { page } = require('./page.js');
const { shared } = require('./shared.js');

/** @typedef {{ name: string, value: string, path: string, expires: number }} Cookie */

const LONGEST = 4096;

/** @returns {Cookie[]} oldest first */
const jar = () => shared(`cookies ${page.origin}`, () => []);
const now = () => timeOrigin() + peekNow();

function place() {
  const parts = parseUrl(page.url.startsWith('about:') ? baseUrl() : page.url, undefined) ?? [];
  return { host: parts[6] ?? '', path: parts[8] ?? '/' };
}

/** @param {string} text @returns {[string, string] | null} */
function splitPair(text) {
  const sign = text.indexOf('=');
  return sign < 0 ? null : [text.slice(0, sign).trim(), text.slice(sign + 1).trim()];
}

function readCookies() {
  const { path: own } = place();
  const applies = (/** @type {Cookie} */ { path, expires }) =>
    expires > now() && (own === path || own.startsWith(path.replace(/\/?$/, '/')));
  const found = jar()
    .filter(applies)
    .sort((a, b) => b.path.length - a.path.length);
  return found.map(({ name, value }) => (name ? `${name}=${value}` : value)).join('; ');
}

/** @param {string} text */
function writeCookie(text) {
  const [first, ...rest] = text.split(';');
  const [name, value] = splitPair(first) ?? ['', first.trim()];
  const given = new Map(
    rest.map((each) => splitPair(each) ?? [each.trim(), '']).map(([key, detail]) => [key.toLowerCase(), detail]),
  );
  const { host, path: own } = place();
  const needsSecure = /^__(host|secure)-/i.test(name) || given.get('samesite')?.toLowerCase() === 'none';
  const isForeign = !`.${host}`.endsWith((given.get('domain') || host).replace(/^\.?/, '.'));
  if (
    !(name || value) ||
    name.length + value.length > LONGEST ||
    given.has('httponly') ||
    isForeign ||
    (needsSecure && !given.has('secure'))
  )
    return;

  const path = given.get('path')?.startsWith('/') ? `${given.get('path')}` : own.slice(0, own.lastIndexOf('/')) || '/';
  const times = [
    now() + parseInt(given.get('max-age') ?? '') * 1000,
    Date.parse(given.get('expires')?.replaceAll('-', ' ') ?? ''),
  ];
  const cookie = { name, value, path, expires: times.find((time) => !Number.isNaN(time)) ?? Infinity };
  const cookies = jar();
  const index = cookies.findIndex((each) => each.name === name && each.path === path);
  if (cookies[index]?.value === value) return void (cookies[index] = cookie);
  if (index >= 0) cookies.splice(index, 1);
  cookies.push(cookie);
}

module.exports = { readCookies, writeCookie };
