'use strict';
// The page's URL, and going to another.

const { fire } = require('#web/events.js');
const { runScript, unsupported } = require('#web/runtime.native');
const { parseUrl } = require('#web/url.native');
const { queueTask } = require('../tasks.native');
const { domException } = require('./idl.js');
const { page } = require('./page.js');
const tree = require('./tree.native');
const { PAGE } = require('./wrappers.js');

/** The parts of a URL that `location` and links offer. */
const URL_PARTS = /** @type {const} */ (['protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']);

/** What relative URLs are resolved against. */
function baseUrl() {
  const base = tree.query(PAGE, 'base[href]');
  return (base && parseUrl(tree.getAttribute(base, 'href') ?? '', page.url)?.[0]) || page.url;
}

/**
 * @param {string} reference
 * @returns {string | null} null if it is malformed
 */
function resolveUrl(reference) {
  return parseUrl(reference, baseUrl())?.[0] ?? null;
}

/** @param {string} reference */
function navigate(reference) {
  const url = resolveUrl(reference);
  if (url === null) throw domException('SyntaxError', `'${reference}' is not a valid URL.`);
  if (url.startsWith('javascript:')) {
    const source = url.slice('javascript:'.length).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
    queueTask('dom-manipulation', () => runScript('javascript:', source));
  } else if (url.includes('#') && url.split('#')[0] === page.url.split('#')[0]) {
    moveToFragment(url);
  } else {
    leavePage(`Navigating to ${url}`);
  }
}

/** @param {string} how */
function leavePage(how) {
  unsupported(how, "a run has one page. If a link or a form led here, call preventDefault() in its event's listener");
}

/** @param {string} newURL */
function moveToFragment(newURL) {
  const { HashChangeEvent, PopStateEvent } = require('./ui-events.js');
  const oldURL = page.url;
  page.url = newURL;
  fire(globalThis, new PopStateEvent('popstate'));
  if (newURL !== oldURL)
    queueTask('dom-manipulation', () => fire(globalThis, new HashChangeEvent('hashchange', { oldURL, newURL })));
}

module.exports = { URL_PARTS, baseUrl, leavePage, navigate, resolveUrl };
