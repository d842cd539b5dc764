'use strict';
// https://html.spec.whatwg.org/#unloading-documents

const { Event, fire, hasListeners } = require('#web/events.js');
const cleanupSteps = require('../base/cleanup.js');
const { page, windowsInOrder } = require('../tree/page.js');
const { closePage } = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');

/** The user agrees to leave, if a listener asks. */
function fireBeforeUnload() {
  for (const { window } of windowsInOrder(page))
    if (hasListeners(window, 'beforeunload')) fire(window, new Event('beforeunload', { cancelable: true }));
}

/** Unloads this window's page, and drops its timers and tasks. */
function unload() {
  if (page.isClosed) return;
  if (hasListeners(globalThis, 'pagehide')) {
    const { PageTransitionEvent } = require('../events/ui-events.js');
    fire(globalThis, new PageTransitionEvent('pagehide', { bubbles: true, cancelable: true }), wrap(PAGE));
  }
  page.isHidden = true;
  if (!page.parent) fire(wrap(PAGE), new Event('visibilitychange', { bubbles: true }));
  fire(globalThis, new Event('unload'), wrap(PAGE));
  for (const { frameElement } of page.children.slice()) require('./iframes.js').detach(frameElement);
  require('../storage/client.js').disconnect();
  page.isClosed = true;
  for (const step of cleanupSteps) step();
  require('../scheduling/timers.js').stopAll();
  closePage();
}

module.exports = { fireBeforeUnload, unload };
