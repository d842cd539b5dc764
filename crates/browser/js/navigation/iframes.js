'use strict';
// The iframes of this window. Each page that one shows is a realm: https://html.spec.whatwg.org/#the-iframe-element

const { decodeUtf8 } = require('#web/encoding.native');
const { copyListeners } = require('#web/events.js');
const { createRealm, requireIn } = require('#web/realms.native');
const { parseUrl } = require('#web/url.native');
const hooks = require('../base/hooks.js');
const { splitTokens } = require('../base/idl.js');
const { shared } = require('../base/shared.js');
const { delayLoad } = require('../loading/delays.js');
const { fetchResource } = require('../loading/resource.js');
const { queueTask } = require('../tasks.native');
const { windowProxyFor } = require('../tree/cross-origin.js');
const { updateNamedAccess } = require('../tree/named-access.js');
const { baseUrl, fireAt, page, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { addEntry, currentEntry, session, transferEntries } = require('./session-history.js');

/**
 * @import { Post } from '../loading/resource.js'
 * @import { Page } from '../tree/page.js'
 * @typedef {boolean | import('./session-history.js').HistoryEntry} HistoryHandling
 *   Whether a navigation replaces the current entry of the history, or else the entry that it goes back to.
 * @typedef {object} Navigable
 * @property {Page} content
 * @property {Set<PropertyKey> | null} ownKeys The built-in globals of its initial `about:blank` page, until it navigates.
 * @property {(isDirect?: boolean) => void} endDelay Lets the parent load. It also identifies the current navigation.
 */

/** Chromium's limit. It also stops a page that embeds itself. */
const MAX_IFRAMES = 1000;

/** @type {Map<number, Navigable>} By element. */
const frames = shared('frames', () => new Map());

/** @param {number} element @param {string} url @param {Page} [former] @returns {Page} */
function createPage(element, url, former) {
  const realm = createRealm(former?.realm);
  hooks.bootWindow(realm);
  const sandbox = tree.getAttribute(element, 'sandbox');
  const allows = (/** @type {string} */ what) => sandbox === null || splitTokens(sandbox).includes(`allow-${what}`);
  const inherits = url.startsWith('about:');
  /** @type {Page} */
  const content = Object.assign(requireIn(realm, 'browser/tree/page.js').page, {
    url,
    inheritedBase: inherits ? baseUrl() : null,
    origin: allows('same-origin') ? (inherits ? page.origin : parseUrl(url, undefined)?.[1]) : 'null',
    name: former?.name ?? tree.getAttribute(element, 'name') ?? '',
    runsScripts: page.runsScripts && allows('scripts'),
    parent: page,
    frameElement: element,
    runLoadEventSteps: () => runLoadEventSteps(element),
  });
  page.children.splice(former ? page.children.indexOf(former) : Infinity, 1, content);
  exposeChildren(content.name);
  return content;
}

/** @param {string} name */
function exposeChildren(name) {
  Reflect.deleteProperty(globalThis, page.children.length);
  for (const index of page.children.keys()) {
    Object.defineProperty(globalThis, index, {
      get: () => windowProxyFor(page.children[index], page),
      enumerable: true,
      configurable: true,
    });
  }
  if (name) updateNamedAccess(name);
}

/** @param {number} element It has just been inserted into the page. */
function attach(element) {
  if (frames.has(element) || !tree.isInPage(element) || frames.size >= MAX_IFRAMES) return;
  const content = createPage(element, 'about:blank');
  requireIn(content.realm, 'browser/parser/parser.js').loadBlank();
  frames.set(element, { content, ownKeys: new Set(Reflect.ownKeys(content.window)), endDelay() {} });
  if (urlOf(element) === 'about:blank') fireAt(element, 'load');
  else processAttributes(element);
}

/** @param {number} element */
function urlOf(element) {
  if (tree.getAttribute(element, 'srcdoc') !== null) return 'about:srcdoc';
  const source = tree.getAttribute(element, 'src');
  const url = (source && resolveUrl(source)) || 'about:blank';
  /** @param {Page | null} each @returns {number} */
  const repeats = (each) => (each ? Number(each.url.split('#')[0] === url.split('#')[0]) + repeats(each.parent) : 0);
  return url.startsWith('javascript:') || repeats(page) > 1 ? 'about:blank' : url;
}

/** @param {number} element */
function processAttributes(element) {
  navigate(element, urlOf(element));
}

/** @param {number} element @param {string} url @param {HistoryHandling} [handling] @param {Post} [post] */
function navigate(element, url, handling = false, post = undefined) {
  const frame = frames.get(element);
  if (!frame) return;
  // A page that is still loading, and the blank one that an iframe begins with, leave no entry behind.
  handling ||= frame.ownKeys !== null || !frame.content.hasLoaded || frame.content.url === url;
  const [endFormer, endDelay] = [frame.endDelay, delayLoad()];
  frame.endDelay = endDelay;
  endFormer();
  const commit = (/** @type {string} */ address, /** @type {string} */ html) => {
    if (frames.get(element) === frame && frame.endDelay === endDelay)
      commitNavigation(element, frame, address, html, handling);
  };
  if (url.startsWith('about:')) {
    const html = url === 'about:srcdoc' ? `<!doctype html>${tree.getAttribute(element, 'srcdoc')}` : '';
    queueTask('networking', () => commit(url, html));
  } else {
    fetchResource(url, 'frame', (resource) => commit(resource.url, decodeUtf8(resource.bytes)), post);
  }
}

/** @param {number} element @param {Navigable} frame @param {string} url @param {string} html @param {HistoryHandling} handling */
function commitNavigation(element, frame, url, html, handling) {
  const { content: former, ownKeys } = frame;
  currentEntry(former);
  requireIn(former.realm, 'browser/navigation/unload.js').unload();
  if (frames.get(element) !== frame) return;
  // The first real page takes over the blank one's window, with what scripts have put on it.
  const added = ownKeys ? Reflect.ownKeys(former.window).filter((key) => !ownKeys.has(key)) : [];
  const kept = Object.fromEntries(
    added.map((key) => [key, Reflect.getOwnPropertyDescriptor(former.window, key) ?? {}]),
  );
  const giveListeners = ownKeys && copyListeners(former.window);
  const content = createPage(element, url, former);
  Object.assign(frame, { content, ownKeys: null });
  if (content.origin === former.origin) {
    Object.defineProperties(content.window, kept);
    giveListeners?.(content.window);
  }
  if (typeof handling === 'boolean') {
    addEntry(content, url, null, handling);
  } else {
    transferEntries(handling.page, content);
    requireIn(content.realm, 'browser/navigation/history.js').activate(handling);
  }
  requireIn(content.realm, 'browser/parser/parser.js').loadPage(url, html);
}

/** https://html.spec.whatwg.org/#iframe-load-event-steps @param {number} element */
function runLoadEventSteps(element) {
  const endDelay = frames.get(element)?.endDelay;
  fireAt(element, 'load');
  endDelay?.(true);
}

/** @param {number} element It has been removed from the page, or the page is unloading. */
function detach(element) {
  const frame = frames.get(element);
  if (!frame) return;
  frames.delete(element);
  session.entries.delete(element);
  frame.endDelay(true);
  requireIn(frame.content.realm, 'browser/navigation/unload.js').unload();
  const { parent, name } = frame.content;
  parent?.children.splice(parent.children.indexOf(frame.content), 1);
  Object.assign(frame.content, { parent: null, frameElement: 0 });
  if (parent) requireIn(parent.realm, 'browser/navigation/iframes.js').exposeChildren(name);
}

/** @param {number} element */
const pageInFrame = (element) => frames.get(element)?.content;

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  inserted: (element, byParser) => byParser || attach(element),
  parserPaused: attach,
  removed: detach,
  attributeChanged(element, name) {
    if (name === 'srcdoc' || tree.getAttribute(element, 'srcdoc') === null) processAttributes(element);
  },
};

module.exports = { detach, exposeChildren, navigate, pageInFrame, steps };
