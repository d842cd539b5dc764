'use strict';
// Script elements: https://html.spec.whatwg.org/#script-processing-model

const { runScript } = require('#web/runtime.native');
const { JAVASCRIPT_TYPE } = require('../base/constants.js');
const { queueTask } = require('../tasks.native');
const { hasAttribute } = require('../tree/attributes.js');
const { rootOf } = require('../tree/components.native');
const { noteSource } = require('../tree/feature-use.js');
const { baseUrl, fireAt, page, resolveUrl } = require('../tree/page.js');
const { hasStarted, markStarted } = require('../tree/state.native');
const tree = require('../tree/tree.native');
const { PAGE, wrap } = require('../tree/wrappers.js');
const { delayLoad } = require('./delays.js');

/**
 * When a script runs: at once, before the parser goes on, after parsing, after the inserted scripts before it, or on
 * arrival.
 * @typedef {'now' | 'blocking' | 'deferred' | 'in-order' | 'async'} ScriptTiming
 */

/** @type {Set<number>} Scripts made by `createElement`, which are async until `async` is set. */
const asyncByDefault = new Set();
/** @type {Set<number>} Scripts that the parser is about to prepare, so that nothing else does. */
const heldByParser = new Set();
/** @type {PendingScript[]} */
const inOrder = [];
let fetchedScriptsRunning = 0;
let insertedScripts = 0;

class PendingScript {
  isReady = false;
  endDelay = () => {};
  /** @type {(() => void) | null} Null if it could not be fetched. */
  #run = null;
  /** @type {(() => void) | null} */
  #onReady = null;
  #missing = '';
  #element;
  #isExternal;

  /**
   * @param {number} element
   * @param {ScriptTiming} timing
   */
  constructor(element, timing) {
    this.#element = element;
    this.#isExternal = hasAttribute(element, 'src');
    this.timing = timing;
  }

  /** @param {(() => void) | null} run @param {string} missing What could not be fetched, if there is no `run`. */
  markReady(run, missing) {
    this.#missing = missing;
    this.#run = run;
    this.isReady = true;
    this.#onReady?.();
  }

  /** @param {() => void} callback Called in a later task. */
  whenReady(callback) {
    if (this.isReady) queueTask('parser', callback);
    else this.#onReady = callback;
  }

  execute() {
    const element = this.#element;
    if (tree.documentOf(element) !== PAGE) return;
    if (!this.#run) return fail(element, this.#missing);
    fetchedScriptsRunning += Number(this.timing !== 'now');
    this.#run();
    fetchedScriptsRunning -= Number(this.timing !== 'now');
    if (this.#isExternal) fireAt(element, 'load');
  }
}

/** @param {number} element @param {string} url */
function fail(element, url) {
  require('../scripting/script-source.js').noteFailure(wrap(element), url);
  fireAt(element, 'error');
}

/**
 * @param {number} element
 * @returns {'classic' | 'module' | 'importmap' | null} null for a block of data
 */
function typeOf(element) {
  const language = tree.getAttribute(element, 'language');
  const given = tree.getAttribute(element, 'type') ?? (language && `text/${language}`);
  const type = (given || 'text/javascript').trim().toLowerCase();
  const listensFor = ['for', 'event'].map((name) => tree.getAttribute(element, name)?.trim().toLowerCase());
  if (!listensFor.includes(undefined) && !/^window,onload(\(\))?$/.test(`${listensFor}`)) return null;
  if (type === 'module' || type === 'importmap') return type;
  return JAVASCRIPT_TYPE.test(type) && !hasAttribute(element, 'nomodule') ? 'classic' : null;
}

/**
 * @param {number} element
 * @param {boolean} isModule
 * @param {boolean} byParser
 * @returns {ScriptTiming}
 */
function timingOf(element, isModule, byParser) {
  if (!isModule && !hasAttribute(element, 'src')) return 'now';
  if (asyncByDefault.has(element) || hasAttribute(element, 'async')) return 'async';
  if (!byParser) return 'in-order';
  return isModule || hasAttribute(element, 'defer') ? 'deferred' : 'blocking';
}

/**
 * @param {number} element
 * @param {string} name
 * @param {string} source
 */
function runClassic(element, name, source, line = 1, column = 1) {
  const outer = page.currentScript;
  page.currentScript = rootOf(element) === PAGE ? element : 0;
  noteSource(source);
  runScript(name, source, line, column);
  page.currentScript = outer;
}

/**
 * https://html.spec.whatwg.org/#prepare-the-script-element. Null if the script has started before or has nothing to run.
 * @param {number} element
 * @param {boolean} byParser
 * @param {number} line Where its text begins in the page's file; 0 if it is not there.
 * @param {number} column
 */
function prepare(element, byParser, line, column) {
  const src = tree.getAttribute(element, 'src');
  const text = src === null ? tree.text(element) : '';
  const type = typeOf(element);
  if (hasStarted(element) || (src === null && !text) || !tree.isInPage(element) || !type || !page.runsScripts)
    return null;
  markStarted(element);
  if (type === 'importmap') {
    require('../scripting/import-map.js').addImportMap(text, baseUrl());
    return null;
  }

  const url = src && resolveUrl(src);
  if (src !== null && !url) {
    queueTask('dom-manipulation', () => fail(element, `'${src}'`));
    return null;
  }

  const script = new PendingScript(element, timingOf(element, type === 'module', byParser));
  if (script.timing === 'async' || script.timing === 'in-order') runWhenDue(script);
  /** @type {(run: (() => void) | null, parses?: boolean, missing?: string) => void} */
  const markReady = (run, _, missing) => script.markReady(run, missing ?? url ?? '');
  if (url) {
    if (type === 'module') require('../scripting/module-scripts.js').loadModule(url, markReady);
    else
      require('../scripting/script-source.js').fetchSource(url, (source) =>
        markReady(source && (() => runClassic(element, url, source.text))),
      );
    return script;
  }
  const name = line ? page.url.split('#')[0] : `inserted-script-${++insertedScripts}`;
  const source = /** @type {const} */ ([name, text, line || 1, column || 1]);
  if (type === 'classic') {
    markReady(() => runClassic(element, ...source));
  } else {
    // Chromium takes one task to load an inline module, and a second to run one that is not deferred.
    /** @type {typeof markReady} */
    const markReadyLater = (...given) => void queueTask('dom-manipulation', () => markReady(...given));
    const onLoaded = script.timing === 'deferred' ? markReady : markReadyLater;
    require('../scripting/module-scripts.js').loadInlineModule(baseUrl(), ...source, onLoaded);
  }
  return script;
}

/** @param {PendingScript} script */
function runWhenDue(script) {
  script.endDelay = delayLoad();
  const queue = script.timing === 'in-order' ? inOrder : [];
  queue.push(script);
  script.whenReady(() => {
    while (queue[0]?.isReady) {
      const next = queue.shift();
      next?.execute();
      next?.endDelay();
    }
  });
}

/**
 * @param {number} element
 * @param {number} line
 * @param {number} column
 */
function prepareParsed(element, line, column) {
  heldByParser.delete(element);
  const script = prepare(element, true, line, column);
  if (!hasStarted(element)) asyncByDefault.add(element);
  return script;
}

/** @param {number} element */
function prepareInserted(element) {
  const script = heldByParser.has(element) ? null : prepare(element, false, 0, 0);
  if (script?.timing === 'now') script.execute();
}

function isRunningFetchedScript() {
  return fetchedScriptsRunning > 0;
}

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  // The parser prepares its own scripts, at their end tags.
  inserted: (script, byParser) => byParser || prepareInserted(script),
  // An empty script in the page runs as soon as it gets something to run.
  childrenChanged: (script, hasGrown) => hasGrown && prepareInserted(script),
  attributeChanged: (script, _, hadSource) => hadSource || prepareInserted(script),
};

module.exports = { PendingScript, asyncByDefault, heldByParser, isRunningFetchedScript, prepareParsed, steps };
