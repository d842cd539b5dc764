'use strict';
// Loading a page: the parser as tasks, and all that follows up to `load`. https://html.spec.whatwg.org/#the-end

const { Event, fire, hasListeners, removeAllListeners } = require('#web/events.js');
const { userRealm } = require('#web/realms.native');
const { checkpoint, unsupported, write: print } = require('#web/runtime.native');
const { noteStep } = require('../base/timings.js');
const { STDERR } = require('../base/constants.js');
const { top } = require('../base/shared.js');
const { pageLoaded } = require('../input.native');
const { afterSheets, awaitDelays } = require('../loading/delays.js');
const scripts = require('../loading/scripts.js');
const { queueTask } = require('../tasks.native');
const { stepsOf } = require('../tree/element-steps.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits, finishMutation, replaceAll } = require('../tree/mutations.js');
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
let hasPreloaded = false;
/** Between `document.open` and `document.close`. */
let isOpenedByScript = false;

/**
 * @param {string} url
 * @param {string} html
 */
function loadPage(url, html) {
  noteStep('domLoading');
  page.url = url;
  noteSource(html);
  parser.begin(html, url);
  parse();
}

/** The document that an iframe has at first. It fires no events. */
function loadBlank() {
  parser.begin('');
  build(parser.advance);
  Object.assign(page, { readyState: 'complete', hasLoaded: true });
}

/** One parser task. It parses up to the next script, and runs that script unless it must be waited for. */
function parse() {
  const script = build(parser.advance);
  checkpoint();
  // Chromium learns of the end of the file in an ordinary task, so timeouts that inline scripts have set come first.
  if (!script) return queueTask('dom-manipulation', finishParsing);
  processScript(script);
  resumeParsing();
}

function resumeParsing() {
  const script = blockingScript;
  if (!script) return queueTask('parser', parse);
  preloadScripts();
  script.whenReady(() =>
    afterSheets(() => {
      blockingScript = null;
      withInsertionPoint(() => script.execute());
      if (isOpenedByScript) parseWritten();
      else resumeParsing();
    }),
  );
}

/** Browsers fetch the scripts further down while they wait for one. */
function preloadScripts() {
  if (hasPreloaded) return;
  hasPreloaded = true;
  for (const url of parser.upcomingScripts().map(resolveUrl)) {
    if (url) require('../scripting/script-source.js').preload(url);
  }
}

/**
 * Parses up to the next script, and handles the iframes and custom elements on the way.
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

/** @param {typeof parser.advance} advance Parses up to the next script, iframe or custom element. */
function buildUntilPause(advance) {
  const { observers } = edits;
  parser.recordChanges(observers !== null);
  const script = advance();
  for (const [added, parent, child, previous, next] of observers ? parser.takeChanges() : []) {
    observers?.childrenChanged(parent, added ? [child] : [], added ? [] : [child], previous, next);
  }
  if (script) scripts.heldByParser.add(script[0]);
  finishMutation(true);
  return script;
}

/** @param {import('./parser.native').ParsedScript} parsed */
function processScript([element, line, column]) {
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
const MAX_WRITE_NESTING = 21;

/**
 * https://html.spec.whatwg.org/#document-write-steps
 * @param {number} document
 * @param {string} text
 */
function write(document, text) {
  if (document === PAGE && scriptNesting === 0 && !isOpenedByScript && scripts.isRunningFetchedScript()) {
    return print(STDERR, 'document.write() is ignored in a script that was loaded asynchronously.\n');
  }
  if (!isOpenedByScript) open(document);
  if (scriptNesting > MAX_WRITE_NESTING) return;
  noteSource(text);
  parser.write(text);
  parseWritten();
}

function parseWritten() {
  const wasBlocked = blockingScript !== null;
  for (let script; !blockingScript && (script = build(parser.advanceWritten));) processScript(script);
  if (blockingScript && !wasBlocked && scriptNesting === 0) resumeParsing();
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
  fireAtDocument('DOMContentLoaded', { bubbles: true });
  completeWhenLoaded();
}

/**
 * Makes an event of loading only if it has a listener. Most have none, and every run has several.
 * @param {string} type
 * @param {import('#web/event.js').EventInit} [init]
 */
function fireAtDocument(type, init = undefined) {
  if (hasListeners(wrap(PAGE), type) || hasListeners(globalThis, type)) fireAt(PAGE, type, init);
}

/** @param {'interactive' | 'complete'} readyState */
function changeReadyState(readyState) {
  noteStep(readyState === 'complete' ? 'domComplete' : 'domInteractive');
  page.readyState = readyState;
  fireAtDocument('readystatechange');
}

// From here to `load`, Chromium runs no other task unless it must wait for something, but the standard allows it.
// Parser tasks model both: by default they run first, and a search can delay them.
function finishParsing() {
  changeReadyState('interactive');
  runDeferredScripts();
}

function runDeferredScripts() {
  const script = deferredScripts.shift();
  if (!script) return void queueTask('parser', fireContentLoaded);
  script.whenReady(() =>
    afterSheets(() => {
      script.execute();
      runDeferredScripts();
    }),
  );
}

function fireContentLoaded() {
  noteStep('domContentLoadedEventStart');
  fireAtDocument('DOMContentLoaded', { bubbles: true });
  noteStep('domContentLoadedEventEnd');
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
  noteStep('loadEventStart');
  if (hasListeners(globalThis, 'load')) fire(globalThis, new Event('load'), document);
  noteStep('loadEventEnd');
  page.hasLoaded = true;
  if (page.frameElement) page.runLoadEventSteps?.();
  if (hasListeners(globalThis, 'pageshow')) {
    const { PageTransitionEvent } = require('../events/ui-events.js');
    fire(globalThis, new PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), document);
  }
  // Chromium does this in its first frame, which for a small page follows load and precedes any input.
  if (tree.query(PAGE, '[autofocus]')) require('../controls/focus.js').applyAutofocus();
  page.settleFonts?.();
  if (page === top.page && !page.navigation) pageLoaded();
  page.afterLoad?.();
}

module.exports = { close, loadBlank, loadPage, open, write };
