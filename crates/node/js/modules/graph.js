'use strict';
// Reads an ES module and all that it imports. As in Node 26 this is synchronous, and runs none of their code.

const engine = require('#web/modules.native');
const { compileModule } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const { compileAmbiguous, parseJson } = require('./compile.js');
const { Module, entry } = require('./commonjs.js');
const { builtinFacade, commonJsFacade, jsonFacade } = require('./facades.js');
const { hasHooks, outside } = require('./hooks.js');
const { checkAttributes, load, resolve: resolveUrl } = require('./load.js');
const { folderOf, moduleError, readSource, toJavaScript } = require('./resolve.js');
const { pathOfFileUrl } = require('./resolve.native');

/** @typedef {import('#web/modules.native').Module} EngineModule */
/** @typedef {import('#web/modules.native').ImportAttributes} ImportAttributes */
/** @typedef {import('#web/modules.native').ModuleRequest} ModuleRequest */
/** @typedef {import('./hooks.js').Resolved} Resolved */

/**
 * @typedef {object} ModuleJob One instance of a module, with its progress through loading.
 * @property {string} url
 * @property {'module' | 'commonjs' | 'json' | 'builtin' | 'synthetic'} kind
 * @property {(names: string[] | null) => EngineModule} view The module for an importer of these names, or of all.
 * @property {{ request: ModuleRequest, job: ModuleJob }[]} imports
 * @property {Promise<void> | null} [linking] The work of `import()` before evaluation; null once there is none left.
 * @property {boolean} [required] It was first reached through `require`.
 */

/** @type {Map<string, ModuleJob>} */
const jobs = new Map();

/**
 * @param {string} url
 * @param {ModuleJob['kind']} kind
 * @param {EngineModule} module
 * @returns {ModuleJob}
 */
const createJob = (url, kind, module) => ({ url, kind, view: () => module, imports: [] });

/**
 * @param {string} url
 * @param {EngineModule} module
 */
function sourceJob(url, module, isMain = url === entry.url) {
  const meta = engine.importMeta(module);
  const path = pathOfFileUrl(url);
  if (path !== undefined) {
    meta.dirname = folderOf(path);
    meta.filename = path;
  }
  meta.main = isMain;
  meta.resolve = function resolve(/** @type {unknown} */ specifier, parent = url) {
    return resolveUrl(`${specifier}`, options.importMetaResolve ? `${parent}` : url, {}, false).url;
  };
  meta.url = url;
  return createJob(url, 'module', module);
}

/**
 * @param {Resolved} resolved
 * @returns {ModuleJob}
 */
function readJob(resolved) {
  const [{ url }, loaded] = [resolved, load(resolved)];
  const { synthetic } = loaded;
  if (synthetic) return createJob(url, 'synthetic', engine.createSynthetic(url, synthetic.names, synthetic.read));
  if (loaded.format === 'builtin') return { url, kind: 'builtin', view: builtinFacade(url), imports: [] };
  const path = pathOfFileUrl(url) ?? url;
  // With no hook to change it, a source is left to the loader of `require`, whose own hooks may compile it.
  const isChanged = typeof loaded.source === 'string' && (loaded.require !== undefined || hasHooks());
  const { source, format } = toJavaScript(path, loaded.source ?? readSource(path), loaded.format);
  if (format === 'module') return sourceJob(url, compileModule(url, source));
  if (format === 'json') {
    const isShared = url.startsWith('file:') && !/[?#]/.test(url) && (!isChanged || source === readSource(path));
    return createJob(url, 'json', jsonFacade(url, isShared ? Module._load(path) : parseJson(path, source)));
  }
  if (format && format !== 'commonjs') {
    throw moduleError('ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`, RangeError);
  }
  const compiled = format || !options.detectModule ? undefined : compileAmbiguous(path, source, url).compiled;
  if (compiled !== undefined) return sourceJob(url, compiled);
  const given = isChanged ? { ...loaded, format: 'commonjs', source } : undefined;
  return createJob(url, 'commonjs', commonJsFacade(url, path, source, given));
}

/**
 * @param {string} specifier
 * @param {string | undefined} importer
 * @param {ImportAttributes} attributes
 */
function findOrRead(specifier, importer, attributes) {
  const resolved = resolveUrl(specifier, importer, attributes);
  if (importer === undefined) entry.url = resolved.url;
  const known = jobs.get(resolved.url);
  if (known === undefined) return readJob(resolved);
  // A hook may allow other attributes.
  if (!hasHooks() && !outside.hasHooks) checkAttributes(known.url, known.kind === 'json', attributes);
  return known;
}

/**
 * Reads what `root` imports, depth first. If any of it fails none is kept, so a later import starts afresh.
 * @param {ModuleJob} root
 * @returns {ModuleJob[]} The jobs that are new.
 */
function loadGraph(root) {
  /** @type {ModuleJob[]} */
  const added = [];
  /** @param {ModuleJob} job */
  function add(job) {
    if (jobs.has(job.url)) return;
    jobs.set(job.url, job);
    added.push(job);
    if (job.kind !== 'module') return;
    const module = job.view(null);
    for (const request of engine.requests(module)) {
      const dependency = findOrRead(request.specifier, job.url, request.attributes);
      job.imports.push({ request, job: dependency });
      add(dependency);
    }
    engine.link(
      module,
      job.imports.map((edge) => edge.job.view(edge.request.names)),
    );
  }
  try {
    add(root);
  } catch (error) {
    for (const job of added) jobs.delete(job.url);
    throw error;
  }
  return added;
}

/**
 * The module and all that it imports.
 * @param {ModuleJob} root
 */
function reachable(root) {
  const found = new Set([root]);
  for (const job of found) {
    for (const edge of job.imports) found.add(edge.job);
  }
  return found;
}

/**
 * Binds a graph's imports, unless they are bound already.
 * @param {ModuleJob} root
 */
function instantiate(root) {
  const module = root.view(null);
  try {
    if (engine.status(module) === 'unlinked') engine.instantiate(module);
  } catch (error) {
    require('./explain.js').explainMissingName(error, reachable(root));
    throw error;
  }
  return module;
}

module.exports = { findOrRead, instantiate, loadGraph, reachable, sourceJob, jobs };
