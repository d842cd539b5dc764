'use strict';
// Resolves one legacy URL against another.

const { SLASHED } = require('./parse.js');

/** @import { Parts } from './legacy.js' */

/** @param {string | null} pathname */
const segmentsOf = (pathname) => (pathname ? pathname.split('/') : []);

/** @param {string[]} segments @param {boolean} mayClimb Whether a `..` that has nothing to cancel is kept. */
function withoutDots(segments, mayClimb) {
  /** @type {string[]} */
  const kept = [];
  for (const segment of segments) {
    if (segment !== '..') {
      if (segment !== '.') kept.push(segment);
    } else if (kept.length > 0 && kept.at(-1) !== '..') {
      kept.pop();
    } else if (mayClimb) {
      kept.push(segment);
    }
  }
  return kept;
}

/** @param {Parts} result @param {Parts} relative */
function changeScheme(result, relative) {
  if (!SLASHED.test(relative.protocol ?? '')) return void Object.assign(result, relative);
  let { host, hostname, pathname } = relative;
  if (!host && relative.protocol !== 'file:') {
    // In `http:a/b`, the first name is the host.
    const [, first, rest] = /^\/*([^/]*)(.*)$/s.exec(pathname ?? '') ?? [];
    [host, pathname] = [first, rest || '/'];
  }
  Object.assign(result, relative, {
    host: host ?? '',
    hostname: hostname || host,
    pathname,
    slashes: result.slashes || relative.slashes,
  });
}

/** In a scheme such as `mailto:`, the host resolves as if it were the first segment of the path. @param {Parts} url */
function segmentsWithHost(url) {
  const segments = segmentsOf(url.pathname);
  return url.host ? [url.host, ...segments.slice(segments[0] === '' ? 1 : 0)] : segments;
}

/** @param {Parts} result @param {string} text */
function setAuthority(result, text) {
  const at = text.indexOf('@');
  if (at > 0) result.auth = text.slice(0, at);
  result.host = result.hostname = at > 0 ? text.slice(at + 1) : text;
}

/** @param {Parts} result @param {Parts} relative */
function mergePaths(result, relative) {
  const isAbsolute = Boolean(relative.host || relative.pathname?.startsWith('/'));
  const isHostInPath = Boolean(result.protocol) && !SLASHED.test(result.protocol ?? '');
  let isRooted = isAbsolute || Boolean(result.pathname?.startsWith('/') || (result.host && relative.pathname));
  const mayClimb = !isRooted;
  const base = isHostInPath ? segmentsWithHost(result) : segmentsOf(result.pathname);
  const added = isHostInPath && relative.protocol ? segmentsWithHost(relative) : segmentsOf(relative.pathname);
  if (isHostInPath) {
    Object.assign(result, { host: '', hostname: '', port: null });
    if (relative.protocol && relative.host) result.auth = null;
    isRooted &&= added[0] === '' || base[0] === '';
  } else if (isAbsolute && relative.host !== null) {
    if (result.host !== relative.host) result.auth = null;
    Object.assign(result, { host: relative.host, hostname: relative.hostname, port: relative.port });
  }
  if (isAbsolute || added.length > 0 || relative.search !== null)
    Object.assign(result, { search: relative.search, query: relative.query });
  let segments = isAbsolute ? added : added.length > 0 ? [...base.slice(0, -1), ...added] : base;
  if (!isAbsolute && added.length === 0 && relative.search !== null) {
    if (isHostInPath) setAuthority(result, base[0] ?? '');
    return;
  }
  if (segments.length === 0) return void (result.pathname = null);

  const last = segments.at(-1);
  const isFolder = last === '' || ((last === '.' || last === '..') && Boolean(result.host || segments.length > 1));
  segments = withoutDots(segments, mayClimb);
  if (isRooted && segments[0] !== '') segments.unshift('');
  if (isFolder && !segments.join('/').endsWith('/')) segments.push('');
  const beginsAtRoot = segments[0] === '';
  if (isHostInPath) setAuthority(result, beginsAtRoot ? '' : (segments.shift() ?? ''));
  if ((isRooted || (result.host && segments.length > 0)) && !beginsAtRoot) segments.unshift('');
  result.pathname = segments.length > 0 ? segments.join('/') : null;
  result.auth = relative.auth || result.auth;
  result.slashes ||= relative.slashes;
}

/** Changes `result`, a copy of the base, in every part but `href`. @param {Parts} result @param {Parts} relative */
function resolveInto(result, relative) {
  result.hash = relative.hash;
  if (relative.href === '') return;
  if (relative.slashes && !relative.protocol) {
    Object.assign(result, relative, { protocol: result.protocol });
    if (SLASHED.test(result.protocol ?? '') && result.hostname) result.pathname ||= '/';
  } else if (relative.protocol && relative.protocol !== result.protocol) {
    changeScheme(result, relative);
  } else {
    mergePaths(result, relative);
  }
  result.path = `${result.pathname ?? ''}${result.search ?? ''}` || null;
}

module.exports = { resolveInto };
