'use strict';
// Moving within one document: https://html.spec.whatwg.org/#the-history-interface

const { fire } = require('#web/events.js');
const { deserialize, serialize } = require('#web/structured-clone.js');
const { parseQuery, parseUrl } = require('#web/url.native');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { HashChangeEvent, PopStateEvent } = require('../events/ui-events.js');
const { requestTraversal } = require('../navigation.native');
const { queueTask } = require('../tasks.native');
const { edits } = require('../tree/mutations.js');
const { page, requireFor, resolveUrl, windowsInOrder } = require('../tree/page.js');
const { setTarget } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');
const { reload } = require('./navigate.js');
const { addEntry, canTraverse, currentEntry, session } = require('./session-history.js');

/** @typedef {import('./session-history.js').HistoryEntry} HistoryEntry */

/** @type {unknown} */
let state = null;
let scrollRestoration = 'auto';

/** @param {HistoryEntry} entry */
function activate(entry) {
  page.url = entry.url;
  state = entry.state && deserialize(entry.state).data;
}

/** @param {HistoryEntry} entry A traversal has led to this entry of the same document. */
function applyEntry(entry) {
  const oldURL = page.url;
  activate(entry);
  fireNavigationEvents(oldURL);
}

/** @param {string} url */
const fragmentOf = (url) => /#.*/s.exec(url)?.[0];

/** @param {string} oldURL */
function fireNavigationEvents(oldURL) {
  const newURL = page.url;
  if (newURL !== oldURL && newURL.split('#')[0] === oldURL.split('#')[0]) {
    scrollToFragment();
    queueTask('dom-manipulation', () => fire(globalThis, new HashChangeEvent('hashchange', { oldURL, newURL })));
  }
  fire(globalThis, new PopStateEvent('popstate', { state }));
}

function scrollToFragment() {
  const name = fragmentOf(page.url)?.slice(1) ?? '';
  const target = tree.elementById(PAGE, name) || tree.elementById(PAGE, parseQuery(`=${name}`)[1] ?? '');
  setTarget(target);
  edits.markDirty();
  if (target) require('../rendering/scrolling.js').scrollToShow(target, ['nearest', 'start']);
}

/** @param {string} url @param {boolean} replaces */
function moveToFragment(url, replaces) {
  const oldURL = page.url;
  // Until the page has loaded, a script's redirect leaves no entry behind.
  activate(addEntry(page, url, null, replaces || url === oldURL || !page.hasLoaded));
  fireNavigationEvents(oldURL);
}

/** @param {IArguments} args @param {string} method */
function change(args, method) {
  const [member, [data, , given]] = [`History.${method}`, args];
  requireArguments(args.length, 2, member);
  const serialized = serialize(data, [], member);
  const url = given === undefined || given === null || given === '' ? page.url : resolveUrl(`${given}`);
  if (url === null || (url.split('#')[0] !== page.url.split('#')[0] && parseUrl(url, undefined)?.[1] !== page.origin)) {
    const problem = `A history state object with URL '${url ?? given}' cannot be created in a document with origin '${page.origin}' and URL '${page.url}'.`;
    throw domError('SecurityError', member, problem);
  }
  activate(addEntry(page, url, serialized, method === 'replaceState'));
}

/** @param {number} delta @param {() => void} [onTraversed] */
function traverse(delta, onTraversed = undefined) {
  if (delta === 0) return reload();
  if (!canTraverse(delta)) return;
  requestTraversal(() => {
    const before = windowsInOrder().map((content) => ({ content, entry: currentEntry(content) }));
    if (canTraverse(delta)) session.step += delta;
    for (const { content, entry: former } of before) {
      const entry = content.isClosed ? former : currentEntry(content);
      if (entry === former) continue;
      if (entry.page === content) requireFor(content.document, 'browser/navigation/history.js').applyEntry(entry);
      else requireFor(content.document, 'browser/navigation/navigate.js').navigateAway(entry.url, entry);
    }
    onTraversed?.();
  });
}

class History {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'History');
  }

  get length() {
    return session.last - session.first + 1;
  }

  get state() {
    return state;
  }

  get scrollRestoration() {
    return scrollRestoration;
  }

  set scrollRestoration(mode) {
    if (mode === 'auto' || mode === 'manual') scrollRestoration = mode;
  }

  pushState() {
    change(arguments, 'pushState');
  }

  replaceState() {
    change(arguments, 'replaceState');
  }

  go(delta = 0) {
    traverse(delta | 0);
  }

  back() {
    traverse(-1);
  }

  forward() {
    traverse(1);
  }
}
defineInterface(History);

module.exports = { History, activate, applyEntry, history: new History(internal), moveToFragment, traverse };
