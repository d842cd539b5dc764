'use strict';
// Going to another URL: https://html.spec.whatwg.org/#navigate

const { runScript, unsupported } = require('#web/runtime.native');
const { domException } = require('../base/idl.js');
const { queueTask } = require('../tasks.native');
const { page, requireFor, resolveUrl } = require('../tree/page.js');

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
    navigateAway(url, `Navigating to ${url}`, replaces);
  }
}

const reload = () => navigateAway(page.url, 'Reloading the page', true);

/** @param {string} url @param {string} how @param {boolean} replaces */
function navigateAway(url, how, replaces) {
  if (page.frameElement)
    requireFor(page.frameElement, 'browser/navigation/iframes.js').navigate(page.frameElement, url, replaces);
  else if (!page.isClosed) leavePage(how);
}

/** @param {string} how */
function leavePage(how) {
  unsupported(how, "a run has one page. If a link or a form led here, call preventDefault() in its event's listener");
}

module.exports = { leavePage, navigate, reload };
