'use strict';
// The state of a window and its document that the tree does not hold, and how to reach the other windows.

const { Event, fire } = require('#web/events.js');
const { currentRealm, requireIn } = require('#web/realms.native');
const { parseHref } = require('#web/url.native');
const { ORIGIN } = require('../base/constants.js');
const { shared, top } = require('../base/shared.js');
const tree = require('./tree.native');
const { PAGE, wrap } = require('./wrappers.js');

/**
 * @typedef {object} Page
 * @property {number} realm
 * @property {number} document
 * @property {object} window
 * @property {string} url
 * @property {string | null} inheritedBase The base URL of an `about:` page, which is its parent's.
 * @property {string} origin The string `null` for an opaque origin.
 * @property {string} name
 * @property {string} referrer
 * @property {'loading' | 'interactive' | 'complete'} readyState
 * @property {boolean} hasLoaded Its `load` event is over.
 * @property {() => void} [afterLoad]
 * @property {() => void} [settleFonts] `document.fonts` is not ready before `load`.
 * @property {number} currentScript The classic script element that is running, or 0.
 * @property {number} blockingSheets How many style sheets from the markup are still loading.
 * @property {boolean} [isRenderingSuppressed] A view transition waits for its update.
 * @property {boolean} runsScripts
 * @property {boolean} [isHidden] It is being unloaded.
 * @property {boolean} isClosed
 * @property {object} [navigation] Of the top page: the one that is under way, which has cancelled any earlier one.
 * @property {Page | null} parent
 * @property {number} frameElement
 * @property {() => void} [runLoadEventSteps] Those of its `frameElement`.
 * @property {Page[]} children The pages of its iframes, oldest first.
 * @property {import('../rendering/update.js').RenderingSteps} renderingSteps
 * @property {Map<string, import('../nodes/custom-registry.js').Definition>} definitions Its custom elements, by name.
 */

/** @type {Page} */
const page = {
  realm: currentRealm(),
  document: PAGE,
  window: globalThis,
  url: 'about:blank',
  inheritedBase: null,
  origin: ORIGIN,
  name: '',
  referrer: '',
  readyState: 'loading',
  hasLoaded: false,
  currentScript: 0,
  blockingSheets: 0,
  runsScripts: true,
  isClosed: false,
  parent: null,
  frameElement: 0,
  children: [],
  renderingSteps: {},
  definitions: new Map(),
};

/** @type {Map<number, Page>} Every page by its document, including closed ones. */
const pages = shared('pages', () => new Map()).set(PAGE, page);
top.page ??= page;

/** @param {number} node @returns {Page | undefined} */
const pageOf = (node) => pages.get(tree.documentOf(node));

/** @param {number} realm */
const pageOfRealm = (realm) =>
  realm === page.realm ? page : /** @type {Page} */ (requireIn(realm, 'browser/tree/page.js').page);

/**
 * Requires a built-in file in the realm of the node's window, since each window has its own copy.
 * @param {number} node
 * @param {string} file Its full id, which begins with `browser/`.
 */
const requireFor = (node, file) => requireIn((pageOf(node) ?? page).realm, file);

/** @returns {Page[]} each before its iframes */
function windowsInOrder(from = /** @type {Page} */ (top.page)) {
  return [from, ...from.children.flatMap((child) => windowsInOrder(child))];
}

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

/**
 * Fires a plain trusted event at a node.
 * @param {number} node
 * @param {string} type
 * @param {import('#web/event.js').EventInit} [init]
 * @returns {boolean} false if a listener cancelled it
 */
function fireAt(node, type, init = undefined) {
  return fire(wrap(node), new Event(type, init));
}

module.exports = { baseUrl, fireAt, page, pageOf, pageOfRealm, pages, requireFor, resolveUrl, windowsInOrder };
