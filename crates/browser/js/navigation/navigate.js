'use strict';
// The page's URL, and going to another.

const { runScript, unsupported } = require('#web/runtime.native');
const { parseHref } = require('#web/url.native');
const { queueTask } = require('../tasks.native');
const { domException } = require('../base/idl.js');
const { page, requireFor } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');

/** The parts of a URL that `location` and links offer. */
const URL_PARTS = /** @type {const} */ (['protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']);

/** What relative URLs are resolved against. */
function baseUrl() {
  const base = tree.query(PAGE, 'base[href]');
  const fallback = page.inheritedBase ?? page.url;
  return (base && parseHref(tree.getAttribute(base, 'href') ?? '', fallback)) || fallback;
}

/**
 * @param {string} reference
 * @returns {string | null} null if it is malformed
 */
function resolveUrl(reference) {
  return parseHref(reference, baseUrl()) ?? null;
}

/** @param {string} reference */
function navigate(reference, replaces = false) {
  const url = resolveUrl(reference);
  if (url === null) throw domException('SyntaxError', `'${reference}' is not a valid URL.`);
  if (url.startsWith('javascript:')) {
    const source = url.slice('javascript:'.length).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
    queueTask('dom-manipulation', () => runScript('javascript:', source));
  } else if (url.includes('#') && url.split('#')[0] === page.url.split('#')[0]) {
    require('./history.js').moveToFragment(url, replaces);
  } else {
    goTo(url, `Navigating to ${url}`, replaces);
  }
}

const reload = () => goTo(page.url, 'Reloading the page', true);

/** @param {string} url @param {string} how @param {boolean} replaces */
function goTo(url, how, replaces) {
  if (page.frameElement)
    requireFor(page.frameElement, 'navigation/iframes.js').navigate(page.frameElement, url, replaces);
  else if (!page.isClosed) leavePage(how);
}

/** @param {string} how */
function leavePage(how) {
  unsupported(how, "a run has one page. If a link or a form led here, call preventDefault() in its event's listener");
}

module.exports = { URL_PARTS, baseUrl, leavePage, navigate, reload, resolveUrl };
