'use strict';

const { defineLazy } = require('#web/globals.js');
const { URL, URLSearchParams } = require('#web/url.js');
const { codedError, invalidArgType, missingArgs } = require('./internal/errors.js');
const { validateObject, validateString } = require('./internal/validate.js');
const { fileUrlOf } = require('./modules/resolve.native');

/** @typedef {'protocol' | 'username' | 'password' | 'hostname' | 'port' | 'pathname' | 'search' | 'hash' | 'href'} Part */
/** @typedef {Record<Part, string>} Url */

/**
 * Other implementations of URL count too, but not the objects of the legacy parser.
 * @param {any} value
 * @returns {value is Url}
 */
const isUrl = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** @param {string | Url} input */
function localFileUrl(input) {
  const url = typeof input === 'string' ? new URL(input) : input;
  if (!isUrl(url)) throw invalidArgType('path', ['string', 'URL'], input);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname !== '') {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  return url;
}

/** @param {string | Url} input */
const fileURLToPathBuffer = (input) => require('./querystring.js').unescapeBuffer(localFileUrl(input).pathname);

/** @param {string | Url} input */
function fileURLToPath(input) {
  const url = localFileUrl(input);
  if (/%2f/i.test(url.pathname)) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

/** @param {string} path */
function pathToFileURL(path) {
  validateString(path, 'path');
  const absolute = require('./path.js').resolve(path);
  return new URL(fileUrlOf(path.endsWith('/') && absolute !== '/' ? `${absolute}/` : absolute));
}

/** @param {Url} url */
function urlToHttpOptions(url) {
  validateObject(url, 'url');
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

/** @param {unknown} domain */
function domainToASCII(domain) {
  if (arguments.length === 0) throw missingArgs('domain');
  return URL.parse(`http://${domain}`)?.hostname ?? '';
}

/** @param {unknown} domain */
function domainToUnicode(domain) {
  if (arguments.length === 0) throw missingArgs('domain');
  return require('./punycode.js').toUnicode(domainToASCII(domain));
}

const url = {
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  fileURLToPathBuffer,
  pathToFileURL,
  urlToHttpOptions,
};
for (const name of ['Url', 'format', 'parse', 'resolve', 'resolveObject']) {
  defineLazy(url, name, () => Reflect.get(require('./url/legacy.js'), name), true);
}
if (!require('./internal/profile.js').profile.lacksMembersOf24)
  defineLazy(url, 'URLPattern', () => require('#web/url-pattern.js').URLPattern, true);

module.exports = url;
