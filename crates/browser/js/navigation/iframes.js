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
const { windowAsSeen } = require('../tree/cross-origin.js');
const { updateNamedAccess } = require('../tree/named-access.js');
const { baseUrl, fireAt, page, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { addEntry, currentEntry, reviveEntries, session } = require('./session-history.js');

/**
 * @import { Page } from '../tree/page.js'
 * @typedef {boolean | import('./session-history.js').Entry} Handling
 *   Whether a navigation replaces the current entry of the history, or else the entry that it goes back to.
 * @typedef {object} Frame
 * @property {Page} shown
 * @property {Set<PropertyKey> | null} ownKeys While its first, blank page is shown: the globals that it began with.
 * @property {(isDirect?: boolean) => void} endDelay Stands for the navigation that is under way, too.
 */

/** Chromium stops here, which also ends a page that frames itself. */
const MOST_FRAMES = 1000;

/** @type {Map<number, Frame>} By element. */
const frames = shared('frames', () => new Map());

/** @param {number} element @param {string} url @param {Page} [former] @returns {Page} */
function createPage(element, url, former) {
  const realm = createRealm(former?.realm);
  hooks.bootWindow(realm);
  const sandbox = tree.getAttribute(element, 'sandbox');
  const allows = (/** @type {string} */ what) => sandbox === null || splitTokens(sandbox).includes(`allow-${what}`);
  const inherits = url.startsWith('about:');
  /** @type {Page} */
  const shown = Object.assign(requireIn(realm, 'browser/tree/page.js').page, {
    url,
    inheritedBase: inherits ? baseUrl() : null,
    origin: allows('same-origin') ? (inherits ? page.origin : parseUrl(url, undefined)?.[1]) : 'null',
    name: former?.name ?? tree.getAttribute(element, 'name') ?? '',
    runsScripts: page.runsScripts && allows('scripts'),
    parent: page,
    frameElement: element,
    runLoadEventSteps: () => runLoadEventSteps(element),
  });
  page.children.splice(former ? page.children.indexOf(former) : Infinity, 1, shown);
  exposeChildren(shown.name);
  return shown;
}

/** @param {string} name */
function exposeChildren(name) {
  Reflect.deleteProperty(globalThis, page.children.length);
  for (const index of page.children.keys()) {
    Object.defineProperty(globalThis, index, {
      get: () => windowAsSeen(page.children[index], page),
      enumerable: true,
      configurable: true,
    });
  }
  if (name) updateNamedAccess(name);
}

/** @param {number} element It has just joined the page. */
function attach(element) {
  if (frames.has(element) || !tree.isInPage(element) || frames.size >= MOST_FRAMES) return;
  const shown = createPage(element, 'about:blank');
  requireIn(shown.realm, 'browser/parser/parser.js').loadBlank();
  frames.set(element, { shown, ownKeys: new Set(Reflect.ownKeys(shown.window)), endDelay() {} });
  if (addressOf(element) === 'about:blank') fireAt(element, 'load');
  else followAttributes(element);
}

/** @param {number} element */
function addressOf(element) {
  if (tree.getAttribute(element, 'srcdoc') !== null) return 'about:srcdoc';
  const source = tree.getAttribute(element, 'src');
  const url = (source && resolveUrl(source)) || 'about:blank';
  /** @param {Page | null} each @returns {number} */
  const repeats = (each) => (each ? Number(each.url.split('#')[0] === url.split('#')[0]) + repeats(each.parent) : 0);
  return url.startsWith('javascript:') || repeats(page) > 1 ? 'about:blank' : url;
}

/** @param {number} element */
function followAttributes(element) {
  navigate(element, addressOf(element));
}

/** @param {number} element @param {string} url @param {Handling} [handling] */
function navigate(element, url, handling = false) {
  const frame = frames.get(element);
  if (!frame) return;
  // A page that is still loading, and the blank one that an iframe begins with, leave no entry behind.
  handling ||= frame.ownKeys !== null || !frame.shown.hasLoaded || frame.shown.url === url;
  const [endFormer, endDelay] = [frame.endDelay, delayLoad()];
  frame.endDelay = endDelay;
  endFormer();
  const commit = (/** @type {string} */ address, /** @type {string} */ html) => {
    if (frames.get(element) === frame && frame.endDelay === endDelay) show(element, frame, address, html, handling);
  };
  if (url.startsWith('about:')) {
    const html = url === 'about:srcdoc' ? `<!doctype html>${tree.getAttribute(element, 'srcdoc')}` : '';
    queueTask('networking', () => commit(url, html));
  } else {
    fetchResource(url, 'frame', (resource) => commit(resource.url, decodeUtf8(resource.bytes)));
  }
}

/** @param {number} element @param {Frame} frame @param {string} url @param {string} html @param {Handling} handling */
function show(element, frame, url, html, handling) {
  const { shown: former, ownKeys } = frame;
  currentEntry(former);
  requireIn(former.realm, 'browser/navigation/unload.js').unload();
  if (frames.get(element) !== frame) return;
  // The first real page takes over the blank one's window, with what scripts have put on it.
  const added = ownKeys ? Reflect.ownKeys(former.window).filter((key) => !ownKeys.has(key)) : [];
  const kept = Object.fromEntries(
    added.map((key) => [key, Reflect.getOwnPropertyDescriptor(former.window, key) ?? {}]),
  );
  const giveListeners = ownKeys && copyListeners(former.window);
  const shown = createPage(element, url, former);
  Object.assign(frame, { shown, ownKeys: null });
  if (shown.origin === former.origin) {
    Object.defineProperties(shown.window, kept);
    giveListeners?.(shown.window);
  }
  if (typeof handling === 'boolean') {
    addEntry(shown, url, null, handling);
  } else {
    reviveEntries(handling.page, shown);
    requireIn(shown.realm, 'browser/navigation/history.js').activate(handling);
  }
  requireIn(shown.realm, 'browser/parser/parser.js').loadPage(url, html);
}

/** https://html.spec.whatwg.org/#iframe-load-event-steps @param {number} element */
function runLoadEventSteps(element) {
  const endDelay = frames.get(element)?.endDelay;
  fireAt(element, 'load');
  endDelay?.(true);
}

/** @param {number} element It has left the page, or the page is going. */
function detach(element) {
  const frame = frames.get(element);
  if (!frame) return;
  frames.delete(element);
  session.entries.delete(element);
  frame.endDelay(true);
  requireIn(frame.shown.realm, 'browser/navigation/unload.js').unload();
  const { parent, name } = frame.shown;
  parent?.children.splice(parent.children.indexOf(frame.shown), 1);
  Object.assign(frame.shown, { parent: null, frameElement: 0 });
  if (parent) requireIn(parent.realm, 'browser/navigation/iframes.js').exposeChildren(name);
}

/** @param {number} element */
const pageInFrame = (element) => frames.get(element)?.shown;

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  inserted: (element, byParser) => byParser || attach(element),
  parserPaused: attach,
  removed: detach,
  attributeChanged(element, name) {
    if (name === 'srcdoc' || tree.getAttribute(element, 'srcdoc') === null) followAttributes(element);
  },
};

module.exports = { detach, exposeChildren, navigate, pageInFrame, steps };
