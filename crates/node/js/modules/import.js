'use strict';
// `import()`, and an ES module as the entry. Node 26 reads the files at once but goes through promises from there on, and
// a program can see how many. Counting microtasks from the call, for a new module with imports `depth` levels deep:
//
//   1               the link begins, or a failure to read is noticed
//   4 + 2 * depth   imports are bound
//   5 + 2 * depth   the module runs (at 2, if it was linked before)
//   6 more          the caller's reaction runs

const engine = require('#web/modules.native');
const { promiseThen } = require('#web/intrinsics.js');
const { compileModule } = require('#web/runtime.native');
const { subscribed } = require('../internal/subscribed.js');
const { profile } = require('../internal/profile.js');
const { findOrRead, instantiate, loadGraph, sourceJob } = require('./graph.js');
const { absolutePath, fileUrlOf } = require('./resolve.native');

/** @typedef {import('./graph.js').ModuleJob} ModuleJob */

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {number} microtasks
 * @returns {Promise<T>}
 */
const postpone = (promise, microtasks) => (microtasks === 0 ? promise : postpone(promiseThen(promise), microtasks - 1));

/**
 * The depth of a depth-first walk, which enters each module once.
 * @param {ModuleJob} job
 * @param {Set<ModuleJob>} entered
 */
function depthBelow(job, entered) {
  entered.add(job);
  let depth = 0;
  for (const edge of job.imports) {
    if (!entered.has(edge.job)) depth = Math.max(depth, 1 + depthBelow(edge.job, entered));
  }
  return depth;
}

/** @param {ModuleJob} root */
async function link(root) {
  /** @type {Set<ModuleJob>} */
  const graph = new Set();
  const depth = depthBelow(root, graph);
  const microtasks = profile.importsSlowly ? (depth === 0 ? 5 : 9 + 4 * depth) : 3 + 2 * depth;
  for (let left = microtasks; left > 0; left--) await left;
  instantiate(root);
  for (const job of graph) job.linking = null;
}

/** @param {ModuleJob} job */
async function linkAndEvaluate(job) {
  if (job.required && engine.status(instantiate(job)) === 'evaluated') return;
  if (job.linking === undefined) job.linking = link(job);
  await job.linking;
  const module = instantiate(job);
  const throwsAtOnce = job.kind === 'commonjs' && engine.status(module) === 'linked';
  const evaluation = engine.evaluate(module);
  if (throwsAtOnce && engine.status(module) === 'errored') {
    promiseThen(evaluation, null, () => {});
    throw engine.error(module);
  }
  try {
    await evaluation;
  } catch (error) {
    require('./explain.js').explainMissingGlobal(error, job);
    throw error;
  }
}

/** @param {() => ModuleJob} readRoot */
async function importGraph(readRoot) {
  let root;
  try {
    root = readRoot();
    loadGraph(root);
  } finally {
    await root;
  }
  if (profile.importsSlowly) await root;
  await linkAndEvaluate(root);
  return engine.namespace(root.view(null));
}

/**
 * @param {string} specifier
 * @param {string | undefined} referrer An ES module's URL, or a script's path or name.
 * @param {import('#web/modules.native').ImportAttributes} attributes
 */
function importDynamically(specifier, referrer = '[eval]', attributes) {
  const importer = /^(?:file|data):/.test(referrer) ? referrer : fileUrlOf(absolutePath(referrer));
  const load = () =>
    postpone(
      importGraph(() => findOrRead(specifier, importer, attributes)),
      3,
    );
  /** @type {any} */
  const channel = subscribed.any && require('../diagnostics_channel.js').tracingChannel('module.import');
  return channel ? channel.tracePromise(load, { __proto__: null, parentURL: importer, url: specifier }) : load();
}

/**
 * @param {string} url
 * @param {string} source
 * @param {boolean} isMain
 */
function importEntry(url, source, isMain) {
  return postpone(
    importGraph(() => sourceJob(url, compileModule(url, source), isMain)),
    1,
  );
}

/** The entry, whatever its format. @param {string} url */
const importMain = (url) => importGraph(() => findOrRead(url, undefined, {}));

module.exports = { importDynamically, importEntry, importMain };
