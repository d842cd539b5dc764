'use strict';
// The one history of a page and its iframes: https://html.spec.whatwg.org/#session-history-infrastructure
// Each navigable has its own list of entries. A step number orders the entries of all the lists.

const { shared } = require('../base/shared.js');

/**
 * @import { Page } from '../tree/page.js'
 * @typedef {object} HistoryEntry
 * @property {string} url
 * @property {import('#web/structured-clone.js').Serialized | null} state
 * @property {number} step
 * @property {Page} page The document that it was made in.
 */

/** Chromium keeps this many steps, and drops the oldest. */
const MAX_STEPS = 50;

const session = shared('session history', () => ({
  step: 0,
  first: 0,
  last: 0,
  /** @type {Map<number, HistoryEntry[]>} By iframe element, with 0 for the top page. */
  entries: new Map(),
}));

/** @param {Page} page */
function entriesOf(page) {
  if (!session.entries.has(page.frameElement))
    session.entries.set(page.frameElement, [{ url: page.url, state: null, step: 0, page }]);
  return /** @type {HistoryEntry[]} */ (session.entries.get(page.frameElement));
}

/** @param {Page} page */
const currentEntry = (page) =>
  /** @type {HistoryEntry} */ (entriesOf(page).findLast((entry) => entry.step <= session.step));

/** @param {Page} page @param {string} url @param {HistoryEntry['state']} state @param {boolean} replaces */
function addEntry(page, url, state, replaces) {
  const current = currentEntry(page);
  if (replaces) return Object.assign(current, { url, state, page });
  for (const list of session.entries.values()) list.length = list.findLastIndex(({ step }) => step <= session.step) + 1;
  session.last = ++session.step;
  session.first = Math.max(session.first, session.last - MAX_STEPS + 1);
  const entries = entriesOf(page);
  entries.push({ url, state, step: session.step, page });
  if (entries.length > MAX_STEPS) entries.shift();
  entries[0].step = 0;
  return entries[entries.length - 1];
}

/** @param {Page} former @param {Page} content A traversal has reloaded `former` as this page. */
function transferEntries(former, content) {
  for (const entry of entriesOf(content)) if (entry.page === former) entry.page = content;
}

/** @param {number} delta */
const canTraverse = (delta) => session.step + delta >= session.first && session.step + delta <= session.last;

module.exports = { addEntry, canTraverse, currentEntry, transferEntries, session };
