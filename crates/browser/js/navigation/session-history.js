'use strict';
// The one history of a page and its iframes: https://html.spec.whatwg.org/#session-history-infrastructure
// Each of them has its own entries, and each entry belongs to a step of the whole.

const { shared } = require('../base/shared.js');

/**
 * @import { Page } from '../tree/page.js'
 * @typedef {object} Entry
 * @property {string} url
 * @property {import('#web/structured-clone.js').Serialized | null} state
 * @property {number} step
 * @property {Page} page The document that it was made in.
 */

/** Chromium forgets the oldest beyond these. */
const MOST_STEPS = 50;

const session = shared('session history', () => ({
  step: 0,
  first: 0,
  last: 0,
  /** @type {Map<number, Entry[]>} By iframe element, with 0 for the top page. */
  entries: new Map(),
}));

/** @param {Page} page */
function entriesOf(page) {
  if (!session.entries.has(page.frameElement))
    session.entries.set(page.frameElement, [{ url: page.url, state: null, step: 0, page }]);
  return /** @type {Entry[]} */ (session.entries.get(page.frameElement));
}

/** @param {Page} page */
const currentEntry = (page) => /** @type {Entry} */ (entriesOf(page).findLast((entry) => entry.step <= session.step));

/** @param {Page} page @param {string} url @param {Entry['state']} state @param {boolean} replaces */
function addEntry(page, url, state, replaces) {
  const current = currentEntry(page);
  if (replaces) return Object.assign(current, { url, state, page });
  for (const list of session.entries.values()) list.length = list.findLastIndex(({ step }) => step <= session.step) + 1;
  session.last = ++session.step;
  session.first = Math.max(session.first, session.last - MOST_STEPS + 1);
  const entries = entriesOf(page);
  entries.push({ url, state, step: session.step, page });
  if (entries.length > MOST_STEPS) entries.shift();
  entries[0].step = 0;
  return entries[entries.length - 1];
}

/** @param {Page} former @param {Page} shown Its document has been loaded anew, and takes over its entries. */
function reviveEntries(former, shown) {
  for (const entry of entriesOf(shown)) if (entry.page === former) entry.page = shown;
}

/** @param {number} delta */
const canTraverse = (delta) => session.step + delta >= session.first && session.step + delta <= session.last;

module.exports = { addEntry, canTraverse, currentEntry, reviveEntries, session };
