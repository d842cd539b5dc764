'use strict';
// Loading a page: the parser as tasks, and all that follows up to `load`. https://html.spec.whatwg.org/#the-end

const { Event, fire } = require('#web/events.js');
const { checkpoint, unsupported, write: print } = require('#web/runtime.native');
const { queueTask } = require('../tasks.native');
const { pageLoaded } = require('../input.native');
const { preload } = require('../script-source.js');
const { resolveUrl } = require('./address.js');
const { edits, settle } = require('./mutations.js');
const { PageTransitionEvent, fireAt, page } = require('./page.js');
const parser = require('./parser.native');
const scripts = require('./scripts.js');
const tree = require('./tree.native');
const { PAGE, wrap } = require('./wrappers.js');

/** @typedef {import('./scripts.js').PendingScript} PendingScript */

/** @type {PendingScript | null} Nothing more is parsed until it has run. */
let blockingScript = null;
/** @type {PendingScript[]} */
const deferredScripts = [];
/** How many of the parser's scripts are running. `document.write` has a place to write while there is one. */
let scriptNesting = 0;
let hasLookedAhead = false;

/**
 * @param {string} url
 * @param {string} html
 */
function loadPage(url, html) {
  page.url = url;
  parser.begin(html);
  parse();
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
  script.whenReady(() => {
    blockingScript = null;
    withInsertionPoint(() => script.execute());
    carryOn();
  });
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
  if (script?.timing === 'now') withInsertionPoint(() => script.execute());
  else if (script?.timing === 'blocking') blockingScript = script;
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
  if (document === PAGE && scriptNesting > 0) {
    if (scriptNesting > DEEPEST_WRITE) return;
    parser.write(text);
    for (let script; !blockingScript && (script = build(parser.advanceWritten));) meet(script);
  } else if (document === PAGE && scripts.isRunningFetchedScript()) {
    print(2, 'document.write() is ignored in a script that was loaded asynchronously.\n');
  } else {
    unsupported(
      'Replacing a document with document.write()',
      'write while the page is being parsed, or use append() or innerHTML',
    );
  }
}

/** @param {'interactive' | 'complete'} readyState */
function changeReadyState(readyState) {
  page.readyState = readyState;
  fireAt(PAGE, 'readystatechange');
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
  script.whenReady(() => {
    script.execute();
    runDeferredScripts();
  });
}

function announceContent() {
  fireAt(PAGE, 'DOMContentLoaded', { bubbles: true });
  queueTask('parser', completeWhenLoaded);
}

function completeWhenLoaded() {
  if (scripts.areOutstanding()) {
    return scripts.whenNoneOutstanding(() => queueTask('dom-manipulation', completeWhenLoaded));
  }
  changeReadyState('complete');
  const document = wrap(PAGE);
  fire(globalThis, new Event('load'), document);
  fire(globalThis, new PageTransitionEvent('pageshow', { bubbles: true, cancelable: true }), document);
  // Chromium does this in its first frame, which for a small page follows load and precedes any input.
  if (tree.query(PAGE, '[autofocus]')) require('./focus.js').applyAutofocus();
  pageLoaded();
}

module.exports = { loadPage, write };
