'use strict';
// Loading a page: the parser as tasks, and all that follows up to `load`. https://html.spec.whatwg.org/#the-end

const { Event, fire, hasListeners, removeAllListeners } = require('#web/events.js');
const { userRealm } = require('#web/realms.native');
const { checkpoint, unsupported, write: print } = require('#web/runtime.native');
const { pageLoaded } = require('../input.native');
const { afterSheets, awaitDelays } = require('../loading/delays.js');
const scripts = require('../loading/scripts.js');
const { preload } = require('../scripting/script-source.js');
const { queueTask } = require('../tasks.native');
const { stepsOf } = require('../tree/element-steps.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits, replaceAll, settle } = require('../tree/mutations.js');
const { fireAt, page, pageOfRealm, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const parser = require('./parser.native');

/** @typedef {import('../loading/scripts.js').PendingScript} PendingScript */

/** @type {PendingScript | null} Nothing more is parsed until it has run. */
let blockingScript = null;
/** @type {PendingScript[]} */
const deferredScripts = [];
/** How many of the parser's scripts are running. `document.write` has a place to write while there is one. */
let scriptNesting = 0;
let hasLookedAhead = false;
/** Between `document.open` and `document.close`. */
let isOpenedByScript = false;

/**
 * @param {string} url
 * @param {string} html
 */
function loadPage(url, html) {
  page.url = url;
  noteSource(html);
  parser.begin(html);
  parse();
}

/** The document that an iframe has at first. It fires no events. */
function loadBlank() {
  parser.begin('');
  build(parser.advance);
  Object.assign(page, { readyState: 'complete', hasLoaded: true });
}

/** One task's worth: up to the next script, and through it if it need not be waited for. */
function parse() {
  const script = build(parser.advance);
  checkpoint();
  // Chromium learns of the end of the file in an ordinary task, so timeouts that inline scripts have set come first.
  if (!script) return queueTask('dom-manipulation', finishParsing);
  meet(script);
  carryOn();
}

function carryOn() {
  const script = blockingScript;
  if (!script) return queueTask('parser', parse);
  lookAhead();
  script.whenReady(() =>
    afterSheets(() => {
      blockingScript = null;
      withInsertionPoint(() => script.execute());
      if (isOpenedByScript) parseWritten();
      else carryOn();
    }),
  );
}

/** Browsers fetch the scripts further down while they wait for one. */
function lookAhead() {
  if (hasLookedAhead) return;
  hasLookedAhead = true;
  for (const url of parser.upcomingScripts().map(resolveUrl)) {
    if (url) preload(url);
  }
}

/**
 * Lets the parser add to the tree, and tells the page what it did.
 * @param {typeof parser.advance} advance
 */
function build(advance) {
  for (;;) {
    const found = buildUntilPause(advance);
    if (!found || tree.elementName(found[0])[2] === 'script') return found;
    const steps = stepsOf(found[0]);
    if (steps?.parserPaused) steps.parserPaused(found[0]);
    else edits.reactions?.constructParsed(found[0]);
  }
}

/** @param {typeof parser.advance} advance It also pauses at iframes and at custom elements. */
function buildUntilPause(advance) {
  const { observers } = edits;
  parser.recordChanges(observers !== null);
  const script = advance();
  for (const [added, parent, child, previous, next] of observers ? parser.takeChanges() : []) {
    observers?.childrenChanged(parent, added ? [child] : [], added ? [] : [child], previous, next);
  }
  if (script) scripts.heldByParser.add(script[0]);
  settle(true);
  return script;
}

/** @param {import('./parser.native').ParsedScript} parsed */
function meet([element, line, column]) {
  const script = scripts.prepareParsed(element, line, column);
  if (script?.timing === 'now' && (page.blockingSheets === 0 || scriptNesting > 0))
    withInsertionPoint(() => script.execute());
  else if (script?.timing === 'blocking' || script?.timing === 'now') blockingScript = script;
  else if (script?.timing === 'deferred') deferredScripts.push(script);
}

/** @param {() => void} run */
function withInsertionPoint(run) {
  parser.enterScript();
  scriptNesting++;
  try {
    run();
  } finally {
    scriptNesting--;
    parser.leaveScript();
  }
}

/** Chromium drops what is written deeper than this, which ends a script that writes itself. */
const DEEPEST_WRITE = 21;

/**
 * https://html.spec.whatwg.org/#document-write-steps
 * @param {number} document
 * @param {string} text
 */
function write(document, text) {
  if (document === PAGE && scriptNesting === 0 && !isOpenedByScript && scripts.isRunningFetchedScript()) {
    return print(2, 'document.write() is ignored in a script that was loaded asynchronously.\n');
  }
  if (!isOpenedByScript) open(document);
  if (scriptNesting > DEEPEST_WRITE) return;
  noteSource(text);
  parser.write(text);
  parseWritten();
}

function parseWritten() {
  const wasBlocked = blockingScript !== null;
  for (let script; !blockingScript && (script = build(parser.advanceWritten));) meet(script);
  if (blockingScript && !wasBlocked && scriptNesting === 0) carryOn();
}

/**
 * https://html.spec.whatwg.org/#document-open-steps
 * @param {number} document
 */
function open(document) {
  if (document !== PAGE) unsupported('Writing to a document that has no window', 'use DOMParser or innerHTML');
  if (scriptNesting > 0) return;
  removeAllListeners(globalThis);
  for (const node of tree.subtree(PAGE)) removeAllListeners(wrap(node));
  replaceAll(PAGE, 0);
  const { url } = pageOfRealm(userRealm());
  Object.assign(page, { readyState: 'loading', hasLoaded: false, url });
  [blockingScript, isOpenedByScript, deferredScripts.length] = [null, true, 0];
  parser.begin('');
}

/** @param {number} document */
function close(document) {
  if (document !== PAGE || !isOpenedByScript) return;
  isOpenedByScript = false;
  if (blockingScript || scriptNesting > 0) return;
  build(parser.advance);
  if (deferredScripts.length > 0) return finishParsing();
  changeReadyState('interactive');
  announce('DOMContentLoaded', { bubbles: true });
  completeWhenLoaded();
}

/**
 * Most pages listen for none of the events of loading, and each run has several.
 * @param {string} type
 * @param {import('#web/event.js').EventInit} [init]
 */
function announce(type, init = undefined) {
  if (hasListeners(wrap(PAGE), type) || hasListeners(globalThis, type)) fireAt(PAGE, type, init);
}

/** @param {'interactive' | 'complete'} readyState */
function changeReadyState(readyState) {
  page.readyState = readyState;
  announce('readystatechange');
}

// From here to `load`, Chromium runs straight on while nothing is outstanding, but the standard lets other tasks in
// between the steps. Parser tasks give both: they come first, unless exploration holds them back.
function finishParsing() {
  changeReadyState('interactive');
  runDeferredScripts();
}

function runDeferredScripts() {
  const script = deferredScripts.shift();
  if (!script) return void queueTask('parser', announceContent);
  script.whenReady(() =>
    afterSheets(() => {
      script.execute();
      runDeferredScripts();
    }),
  );
}

function announceContent() {
  announce('DOMContentLoaded', { bubbles: true });
  queueTask('parser', completeWhenLoaded);
}

function completeWhenLoaded() {
  if (
    page.isClosed ||
    isOpenedByScript ||
    awaitDelays((isDirect) => (isDirect ? completeWhenLoaded() : queueTask('dom-manipulation', completeWhenLoaded)))
  )
    return;
  changeReadyState('complete');
  const document = wrap(PAGE);
  if (hasListeners(globalThis, 'load')) fire(globalThis, new Event('load'), document);
  page.hasLoaded = true;
  if (page.frameElement) page.runLoadEventSteps?.();
  if (hasListeners(globalThis, 'pageshow')) {
    const { PageTransitionEvent } = require('../events/ui-events.js');
    fire(globalThis, new PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), document);
  }
  // Chromium does this in its first frame, which for a small page follows load and precedes any input.
  if (tree.query(PAGE, '[autofocus]')) require('../controls/focus.js').applyAutofocus();
  if (page.realm === 0) pageLoaded();
  page.afterLoad?.();
}

module.exports = { close, loadBlank, loadPage, open, write };
