'use strict';
// https://html.spec.whatwg.org/#unloading-documents

const { Event, fire, hasListeners } = require('#web/events.js');
const { page } = require('../tree/page.js');
const { closePage } = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');

/** Unloads this window's page, and drops its timers and tasks. */
function unload() {
  if (page.isClosed) return;
  if (hasListeners(globalThis, 'pagehide')) {
    const { PageTransitionEvent } = require('../events/ui-events.js');
    fire(globalThis, new PageTransitionEvent('pagehide', { bubbles: true, cancelable: true }), wrap(PAGE));
  }
  fire(globalThis, new Event('unload'), wrap(PAGE));
  for (const { frameElement } of page.children.slice()) require('./iframes.js').detach(frameElement);
  require('../storage/client.js').disconnect();
  page.isClosed = true;
  require('../scheduling/timers.js').stopAll();
  closePage();
}

module.exports = { unload };
