'use strict';
// `require` of an ES module. It cannot wait, so it refuses a graph that awaits or that leads back to running code.

const engine = require('#web/modules.native');
const { profile } = require('../internal/profile.js');
const { promiseThen } = require('#web/intrinsics.js');
const { compileModule } = require('#web/runtime.native');
const { Module, describeRequireStack, requireStackOf, running } = require('./commonjs.js');
const { instantiate, loadGraph, reachable, sourceJob, jobs } = require('./graph.js');
const { moduleError } = require('./resolve.js');
const { fileUrlOf, pathOfFileUrl } = require('./resolve.native');

/** @typedef {import('#web/modules.native').Module} EngineModule */
/** @typedef {import('./graph.js').ModuleJob} ModuleJob */
/** @typedef {InstanceType<typeof Module> | null | undefined} Parent */

/** Transpiled code reads `default` from the result of `require` only if `__esModule` is set. */
const MARKED = "export * from 'unmarked'; export { default } from 'unmarked'; export const __esModule = true;";

/**
 * @param {string} path
 * @param {string} source
 * @param {Parent} parent
 */
function requireEsModule(path, source, parent) {
  const url = fileUrlOf(path);
  const known = jobs.get(url);
  // `import` has taken the file for CommonJS, and is running it.
  if (known?.kind === 'commonjs') throw cycleError(path, parent);
  if (known) refuseRace(known, path, parent);
  const root = known ?? sourceJob(url, compileModule(url, source));
  for (const job of loadGraph(root)) job.required = true;
  if (engine.status(root.view(null)) !== 'evaluated') refuseCycle(root, path, parent);
  const module = instantiate(root);
  refuseAwait(root, path, parent);
  try {
    evaluateNow(module);
  } catch (error) {
    require('./explain.js').explainMissingGlobal(error, root);
    throw error;
  }
  const namespace = engine.namespace(module);
  if ('module.exports' in namespace) return namespace['module.exports'];
  return 'default' in namespace && !('__esModule' in namespace) ? markAsEsModule(module) : namespace;
}

/**
 * @param {ModuleJob} known It has been read, perhaps by an `import()` that has yet to bind its imports.
 * @param {string} path
 * @param {Parent} parent
 */
function refuseRace(known, path, parent) {
  if (profile.requiresModulesBeingImported || known.required || engine.status(known.view(null)) !== 'unlinked') return;
  throw moduleError(
    'ERR_REQUIRE_ESM_RACE_CONDITION',
    `Cannot require() ES Module ${path} because it is not yet fully loaded.\n` +
      'This may be caused by a race condition if the module is simultaneously dynamically import()-ed via ' +
      'Promise.all().\nTry await-ing the import() sequentially in a loop instead.\n' +
      ` (From ${parent?.filename ? `${parent.filename} in ` : ' '}non-loader-hook thread)`,
  );
}

/** @param {EngineModule} module */
function evaluateNow(module) {
  const evaluation = engine.evaluate(module);
  if (engine.status(module) !== 'errored') return;
  promiseThen(evaluation, null, () => {});
  throw engine.error(module);
}

/** @param {EngineModule} module */
function markAsEsModule(module) {
  const marked = compileModule('node:internal/marked', MARKED);
  engine.link(
    marked,
    engine.requests(marked).map(() => module),
  );
  engine.instantiate(marked);
  evaluateNow(marked);
  return engine.namespace(marked);
}

/** @param {string} path @param {Parent} parent */
function cycleError(path, parent) {
  const from = parent?.filename ? ` (from ${parent.filename})` : '';
  return moduleError('ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${path} in a cycle.${from}`);
}

/** @param {ModuleJob} job */
function isRunning({ url, kind, view }) {
  if (kind === 'module') return engine.status(view(null)) === 'evaluating';
  const module = kind === 'commonjs' && Module._cache[pathOfFileUrl(url) ?? url];
  return module ? running.has(module) : false;
}

/**
 * @param {ModuleJob} root
 * @param {string} path
 * @param {Parent} parent
 */
function refuseCycle(root, path, parent) {
  if (isRunning(root)) throw cycleError(path, parent);
  for (const { url, imports } of reachable(root)) {
    const edge = imports.find(({ job }) => isRunning(job));
    if (edge === undefined) continue;
    const what = `${edge.job.kind === 'commonjs' ? 'CommonJS ' : ''}Module ${edge.request.specifier}`;
    throw moduleError(
      'ERR_REQUIRE_CYCLE_MODULE',
      `Cannot import ${what} in a cycle. (from ${pathOfFileUrl(url) ?? url})`,
    );
  }
}

/**
 * @param {ModuleJob} root
 * @param {string} path
 * @param {Parent} parent
 */
function refuseAwait(root, path, parent) {
  if (![...reachable(root)].some(({ kind, view }) => kind === 'module' && engine.hasTopLevelAwait(view(null)))) return;
  throw moduleError(
    'ERR_REQUIRE_ASYNC_MODULE',
    'require() cannot be used on an ESM graph with top-level await. Use import() instead. To see where the top-level ' +
      `await comes from, use --experimental-print-required-tla.\nRequired module: ${path}` +
      describeRequireStack(requireStackOf(parent)),
  );
}

module.exports = { requireEsModule };
