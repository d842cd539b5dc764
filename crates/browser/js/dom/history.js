'use strict';
// Moving within one document: https://html.spec.whatwg.org/#the-history-interface
// Each window has a history of its own.

const { fire } = require('#web/events.js');
const { deserialize, serialize } = require('#web/structured-clone.js');
const { parseUrl } = require('#web/url.native');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { requestTraversal } = require('../history.native');
const { queueTask } = require('../tasks.native');
const { reload, resolveUrl } = require('./address.js');
const { domError } = require('./idl.js');
const { edits } = require('./mutations.js');
const { page } = require('./page.js');
const { setTarget } = require('./state.native');
const tree = require('./tree.native');
const { HashChangeEvent, PopStateEvent } = require('./ui-events.js');
const { PAGE } = require('./wrappers.js');

/** @typedef {{ url: string, state: import('#web/structured-clone.js').Serialized | null }} Entry */

/** Chromium forgets the oldest beyond these. */
const MOST_ENTRIES = 50;

/** @type {Entry[]} The first is the page's own, and takes its URL when the page leaves it. */
const entries = [{ url: '', state: null }];
let position = 0;
/** @type {unknown} */
let state = null;
let scrollRestoration = 'auto';

/** @param {number} index */
function activate(index) {
  const entry = entries[(position = index)];
  page.url = entry.url;
  state = entry.state && deserialize(entry.state).data;
}

/** @param {Entry} entry @param {boolean} replaces */
function add(entry, replaces) {
  entries[position].url = page.url;
  if (replaces) entries[position] = entry;
  else entries.splice(position + 1, Infinity, entry);
  if (entries.length > MOST_ENTRIES) entries.shift();
  activate(entries.indexOf(entry));
}

/** @param {string} url */
const fragmentOf = (url) => /#.*/s.exec(url)?.[0];

/** @param {string} oldURL */
function announce(oldURL) {
  const newURL = page.url;
  if (newURL !== oldURL && newURL.split('#')[0] === oldURL.split('#')[0]) {
    followFragment();
    queueTask('dom-manipulation', () => fire(globalThis, new HashChangeEvent('hashchange', { oldURL, newURL })));
  }
  fire(globalThis, new PopStateEvent('popstate', { state }));
}

function followFragment() {
  const name = fragmentOf(page.url)?.slice(1) ?? '';
  const target =
    tree.elementById(PAGE, name) || tree.elementById(PAGE, require('#web/url.native').parseQuery(`=${name}`)[1] ?? '');
  setTarget(target);
  edits.changed();
  if (target) require('../rendering/scrolling.js').reveal(target, ['nearest', 'start']);
}

/** @param {string} url @param {boolean} replaces */
function moveToFragment(url, replaces) {
  const oldURL = page.url;
  // Until the page has loaded, a script's redirect leaves no entry behind.
  add({ url, state: null }, replaces || url === oldURL || !page.hasLoaded);
  announce(oldURL);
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
  add({ url, state: serialized }, method === 'replaceState');
}

/** @param {number} delta */
function traverse(delta) {
  if (delta === 0) return reload();
  if (!entries[position + delta]) return;
  requestTraversal(() => {
    if (!entries[position + delta]) return;
    const oldURL = (entries[position].url = page.url);
    activate(position + delta);
    announce(oldURL);
  });
}

class History {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'History');
  }

  get length() {
    return entries.length;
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

module.exports = { History, history: new History(internal), moveToFragment };
