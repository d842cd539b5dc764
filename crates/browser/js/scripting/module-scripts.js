'use strict';
// Module graphs, for pages and workers: https://html.spec.whatwg.org/#fetching-scripts
// A graph is fetched whole, and only then linked and run.

const host = require('#web/host.js');
const { promiseThen } = require('#web/intrinsics.js');
const modules = require('#web/modules.native');
const { compileModule, invoke, reportException, unsupported } = require('#web/runtime.native');
const { parseHref } = require('#web/url.native');
const { JAVASCRIPT_TYPE } = require('../base/constants.js');
const { queueTask } = require('../tasks.native');
const { setEvaluating } = require('../unfinished.native');
const { resolveSpecifier } = require('./import-map.js');
const { fetchSource } = require('./script-source.js');

/**
 * @typedef {import('#web/modules.native').Module} Module
 * @typedef {{ url: string, type: string | undefined }} ModuleRequest
 *
 * @typedef {object} ModuleScript A module that has arrived.
 * @property {Module | null} module Null if it does not parse.
 * @property {unknown} [error] The parse error.
 * @property {ModuleRequest[]} requests
 * @property {boolean} [isLinked]
 *
 * @typedef {(run: (() => void) | null, parses: boolean, missing?: string) => void} OnLoaded
 *   Called in a later task, with null if part of the graph could not be fetched: `missing` is that part, unless it is the
 *   root. `run` reports its own errors.
 */

/** @type {Map<string, ModuleScript | null>} The module map. Null for what could not be fetched. */
const moduleMap = new Map();
/** @type {Map<string, ((script: ModuleScript | null) => void)[]>} */
const fetching = new Map();

/** @param {ModuleRequest} request */
function keyOf({ url, type }) {
  return `${type ?? ''} ${url}`;
}

/**
 * @param {string} specifier
 * @param {import('#web/modules.native').ImportAttributes} attributes
 * @param {string} base
 * @returns {ModuleRequest}
 */
function toRequest(specifier, { type, ...others }, base) {
  for (const key in others) throw new TypeError(`Invalid attribute key "${key}".`);
  if (type === 'css') unsupported('Importing a style sheet', 'fetch it as text');
  if (type !== undefined && type !== 'json') throw new TypeError(`"${type}" is not a valid module type.`);
  return { url: resolveSpecifier(specifier, base), type };
}

/**
 * @param {string} base
 * @param {() => Module} compile
 * @returns {ModuleScript}
 */
function createScript(base, compile) {
  try {
    const module = compile();
    const requests = modules
      .requests(module)
      .map(({ specifier, attributes }) => toRequest(specifier, attributes, base));
    return { module, requests };
  } catch (error) {
    return { module: null, error, requests: [] };
  }
}

/**
 * @param {string} base
 * @param {Parameters<typeof compileModule>} source
 */
function compileJavaScript(base, ...source) {
  const module = compileModule(...source);
  host.noteSource?.(source[1]);
  const resolve = (/** @type {string} */ specifier) => resolveSpecifier(`${specifier}`, base);
  Object.assign(modules.importMeta(module), { url: base, resolve });
  return module;
}

/**
 * @param {string} url
 * @param {string} text
 */
function compileJson(url, text) {
  const value = JSON.parse(text);
  return modules.createSynthetic(url, ['default'], () => [value]);
}

/**
 * @param {ModuleRequest} request
 * @param {(script: ModuleScript | null) => void} callback Called in a later task.
 */
function fetchScript(request, callback) {
  const { url, type } = request;
  const key = keyOf(request);
  if (moduleMap.has(key)) return queueTask('networking', () => callback(moduleMap.get(key) ?? null));
  if (fetching.has(key)) return void fetching.get(key)?.push(callback);
  const waiting = [callback];
  fetching.set(key, waiting);
  fetchSource(url, (source) => {
    const compile = () =>
      type ? compileJson(url, source?.text ?? '') : compileJavaScript(url, url, source?.text ?? '');
    const script =
      source && (type ? /[/+]json$/ : JAVASCRIPT_TYPE).test(source.type) ? createScript(url, compile) : null;
    moduleMap.set(key, script);
    fetching.delete(key);
    for (const each of waiting) each(script);
  });
}

/**
 * @param {ModuleScript | null} root
 * @param {(graph: ModuleScript[] | null, missing?: string) => void} callback Given the root first. Called at once if it imports nothing.
 */
function fetchDescendants(root, callback) {
  /** @type {ModuleScript[]} */
  const graph = [];
  const asked = new Set();
  let missing = 1;
  let hasFailed = false;
  /** @param {ModuleScript | null} script @param {string} [url] */
  const add = (script, url) => {
    if (hasFailed) return;
    hasFailed = !script;
    if (!script) return callback(null, url);
    graph.push(script);
    for (const request of script.requests) {
      if (asked.has(keyOf(request))) continue;
      asked.add(keyOf(request));
      missing++;
      fetchScript(request, (found) => add(found, request.url));
    }
    if (--missing === 0) callback(graph);
  };
  add(root);
}

/**
 * Throws if a module does not parse, or lacks an export that another imports.
 * @param {ModuleScript[]} graph
 * @returns {Module} its root
 */
function link(graph) {
  /** @param {ModuleScript | null | undefined} script */
  const moduleOf = (script) => {
    if (!script?.module) throw script?.error;
    return script.module;
  };
  const [root] = graph.map(moduleOf);
  for (const script of graph) {
    if (!script.isLinked)
      modules.link(
        moduleOf(script),
        script.requests.map((request) => moduleOf(moduleMap.get(keyOf(request)))),
      );
    script.isLinked = true;
  }
  modules.instantiate(root);
  return root;
}

/** @param {ModuleScript[]} graph @param {string} name */
function run(graph, name) {
  const evaluation = modules.evaluate(link(graph));
  /** @param {boolean} isEvaluating Not in a worker, which may rightly await messages for ever. */
  const note = (isEvaluating) => host.hasDocument && setEvaluating(name, isEvaluating);
  note(true);
  /** @param {unknown} error */
  const fail = (error) => {
    note(false);
    reportException(error);
  };
  promiseThen(evaluation, () => note(false), fail);
}

/**
 * @param {ModuleScript | null} root
 * @param {string} name
 * @param {OnLoaded} onLoaded
 */
function loadGraph(root, name, onLoaded) {
  fetchDescendants(root, (graph, missing) => {
    const parses = !!graph?.every((script) => script.module);
    onLoaded(graph && (() => invoke(run, undefined, [graph, name])), parses, missing);
  });
}

/**
 * @param {string} url
 * @param {OnLoaded} onLoaded
 */
function loadModule(url, onLoaded) {
  fetchScript({ url, type: undefined }, (script) => loadGraph(script, url, onLoaded));
}

/**
 * @param {string} base
 * @param {string} name
 * @param {string} text
 * @param {number} line
 * @param {number} column
 * @param {OnLoaded} onLoaded
 */
function loadInlineModule(base, name, text, line, column, onLoaded) {
  const script = createScript(base, () => compileJavaScript(base, name, text, line, column));
  if (script.requests.length > 0) loadGraph(script, name, onLoaded);
  else queueTask('dom-manipulation', () => loadGraph(script, name, onLoaded));
}

/**
 * @param {ModuleScript[]} graph
 * @param {(namespace: object) => void} resolve
 * @param {(error: unknown) => void} reject
 */
function finishImport(graph, resolve, reject) {
  const module = link(graph);
  const evaluate = () => {
    const evaluation = modules.evaluate(module);
    // A failure belongs to the importer, and must not count as unhandled meanwhile.
    promiseThen(evaluation, null, () => {});
    return evaluation;
  };
  // Chromium looks at the result only after the checkpoint, so the module's own microtasks come first.
  promiseThen(invoke(evaluate, undefined, []), () => resolve(modules.namespace(module)), reject);
}

/** @type {Parameters<typeof modules.setDynamicImport>[0]} */
function importDynamically(specifier, referrer, attributes) {
  return new Promise((resolve, reject) => {
    const base = (referrer && parseHref(referrer, undefined)) || (host.baseUrl() ?? '');
    const request = toRequest(specifier, attributes, base);
    /** @param {ModuleScript[] | null} graph */
    const onFetched = (graph) => {
      try {
        if (!graph) throw new TypeError(`Failed to fetch dynamically imported module: ${request.url}`);
        finishImport(graph, resolve, reject);
      } catch (error) {
        reject(error);
      }
    };
    fetchScript(request, (script) => fetchDescendants(script, onFetched));
  });
}

module.exports = { importDynamically, loadInlineModule, loadModule };
