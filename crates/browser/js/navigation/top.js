'use strict';
// Navigating the top page. Each document is a realm, as in an iframe: https://html.spec.whatwg.org/#navigate

const { decodeUtf8 } = require('#web/encoding.native');
const { createRealm, requireIn } = require('#web/realms.native');
const { unsupported } = require('#web/runtime.native');
const { parseHref, parseUrl } = require('#web/url.native');
const hooks = require('../base/hooks.js');
const { top } = require('../base/shared.js');
const { timings } = require('../base/timings.js');
const { notice, pageLoaded } = require('../input.native');
const { fetchResource } = require('../loading/resource.js');
const { becomeTop, noteNavigation } = require('../navigation.native');
const { setViewport, viewport } = require('../style/cascade.native');
const { page } = require('../tree/page.js');
const { addEntry, canTraverse, currentEntry, transferEntries } = require('./session-history.js');

/**
 * @import { Post, Resource } from '../loading/resource.js'
 * @import { HistoryHandling } from './iframes.js'
 */

/** It stops a page that reloads itself for ever. */
const MAX_DOCUMENTS = 500;
const NO_CONTENT = [204, 205];

/** @param {string} url @param {HistoryHandling} handling @param {Post} [post] */
function navigate(url, handling, post = undefined) {
  if (top.documents >= MAX_DOCUMENTS)
    unsupported(`Navigating more than ${MAX_DOCUMENTS} times`, 'look for a page that redirects to itself');
  require('./unload.js').fireBeforeUnload();
  const navigation = (page.navigation = {});
  // Until the page has loaded, a script's redirect leaves no entry behind.
  handling ||= !page.hasLoaded || (page.url === url && !post);
  noteNavigation();
  fetchResource(url, 'page', (resource) => page.navigation === navigation && finish(url, resource, handling), post);
}

/** @param {string} asked @param {Resource} resource @param {HistoryHandling} handling */
function finish(asked, { url, status, type, bytes, isAttachment }, handling) {
  const isShown = /^$|^text\/(?!csv)|json|xml|^image\//.test(type) && !isAttachment && !NO_CONTENT.includes(status);
  if (status === 0) notice(`the navigation to ${asked} has failed, and has left the page empty.`);
  page.navigation = undefined;
  if (!isShown) return void (page.hasLoaded && pageLoaded());
  const text = type.startsWith('image/') ? '' : decodeUtf8(bytes);
  const html = type.includes('html') ? text : `<pre>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</pre>`;
  currentEntry(page);
  require('./unload.js').unload();
  const size = viewport();
  Object.assign(top, { realm: createRealm(), documents: top.documents + 1 });
  hooks.bootWindow(top.realm);
  requireIn(top.realm, 'browser/navigation/top.js').commit(
    withFragmentOf(asked, url || asked),
    html,
    handling,
    page,
    size,
  );
}

/** @param {string} asked @param {string} url */
const withFragmentOf = (asked, url) => url.split('#')[0] + (/#.*/s.exec(asked)?.[0] ?? '');

/**
 * Makes this window the top one.
 * @param {string} url @param {string} html @param {HistoryHandling} handling @param {typeof page} former @param {number[]} size
 */
function commit(url, html, handling, former, [width, height]) {
  becomeTop();
  setViewport(width, height);
  const { pointer } = require('../events/pointer-capture.js');
  Object.assign(pointer, { pendingCapture: 0, captureTarget: 0, isDragging: false, part: [0, 0] });
  Object.assign(page, {
    url,
    origin: parseUrl(url, undefined)?.[1],
    name: former.name,
    referrer: former.url.split('#')[0],
  });
  top.page = page;
  if (typeof handling === 'boolean') {
    addEntry(page, url, null, handling);
  } else {
    timings.type = handling.page === former ? 'reload' : 'back_forward';
    transferEntries(handling.page, page);
    require('./history.js').activate(handling);
  }
  require('../parser/parser.js').loadPage(url, html);
}

/** Loads the first page, at the route that the scenario gives. @param {string} route @param {string} base */
function openAt(route, base) {
  const url = parseHref(route, base) ?? unsupported(`The scenario's "url" ${route}`, 'give a path such as "/users/2"');
  const request = { method: 'GET', url, headers: [], body: undefined };
  const response = require('../network/fetching.js').fetchSync(request, { mode: 'navigate', credentials: 'include' });
  const html = decodeUtf8(require('#web/bytes.js').concatBytes(response.chunks ?? []));
  require('../parser/parser.js').loadPage(withFragmentOf(url, response.url || url), html);
}

/** A scenario's step. @param {string} reference */
function goTo(reference) {
  const url = parseHref(reference, page.url);
  return url ? require('./navigate.js').navigate(url) : `go to '${reference}', which is not a valid URL`;
}

/** A scenario's step. @param {number} delta */
function traverse(delta) {
  if (!canTraverse(delta)) return `go ${delta < 0 ? 'back' : 'forward'}: the history has no such entry`;
  if (delta === 0) return require('./navigate.js').reload();
  // The next step waits, as it does for any navigation.
  noteNavigation();
  return require('./history.js').traverse(delta, () => page.navigation || pageLoaded());
}

module.exports = { commit, goTo, navigate, openAt, traverse };
