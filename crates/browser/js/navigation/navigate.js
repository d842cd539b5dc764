'use strict';
// Going to another URL: https://html.spec.whatwg.org/#navigate

const { runScript } = require('#web/runtime.native');
const { domException } = require('../base/idl.js');
const { notice } = require('../input.native');
const { queueTask } = require('../tasks.native');
const { page, requireFor, resolveUrl, windowsInOrder } = require('../tree/page.js');
const { currentEntry } = require('./session-history.js');

/**
 * @import { Post } from '../loading/resource.js'
 * @import { HistoryHandling } from './iframes.js'
 */

/** @param {string} reference @param {Post} [post] */
function navigate(reference, replaces = false, post = undefined) {
  const url = resolveUrl(reference);
  if (url === null) throw domException('SyntaxError', `'${reference}' is not a valid URL.`);
  if (url.startsWith('javascript:')) {
    const source = url.slice('javascript:'.length).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
    queueTask('dom-manipulation', () => runScript('javascript:', source));
  } else if (!post && url.includes('#') && url.split('#')[0] === page.url.split('#')[0]) {
    require('./history.js').moveToFragment(url, replaces);
  } else if (/^(https?|about|blob|data):/.test(url)) {
    navigateAway(url, replaces, post);
  }
}

/** Follows a link or submits a form. @param {string} url @param {string | null} target @param {Post} [post] */
function navigateTarget(url, target, post = undefined) {
  const windows = windowsInOrder();
  const keywords = { __proto__: null, '': page, _self: page, _parent: page.parent ?? page, _top: windows[0] };
  const chosen = Reflect.get(keywords, (target ?? '').toLowerCase()) ?? windows.find(({ name }) => name === target);
  if (chosen) requireFor(chosen.document, 'browser/navigation/navigate.js').navigate(url, false, post);
  else notice(`${url} would open in a new tab, which is not run.`);
}

const reload = () => navigateAway(page.url, page.frameElement ? true : currentEntry(page));

/** @param {string} url @param {HistoryHandling} handling @param {Post} [post] */
function navigateAway(url, handling, post = undefined) {
  if (page.frameElement)
    requireFor(page.frameElement, 'browser/navigation/iframes.js').navigate(page.frameElement, url, handling, post);
  else if (!page.isClosed) require('./top.js').navigate(url, handling, post);
}

module.exports = { navigate, navigateAway, navigateTarget, reload };
