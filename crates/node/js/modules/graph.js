'use strict';
// Reads an ES module and all that it imports. As in Node 26 this is synchronous, and runs none of their code.

const engine = require('#web/modules.native');
const { compileModule } = require('#web/runtime.native');
const { options } = require('../internal/options.js');
const { compileAmbiguous, compileCommonJs, parseJson } = require('./compile.js');
const { Module, entry } = require('./commonjs.js');
const { builtinFacade, commonJsFacade, jsonFacade } = require('./facades.js');
const { folderOf, formatOf, moduleError, readSource, resolveImport } = require('./resolve.js');
const { pathOfFileUrl, readDataUrl } = require('./resolve.native');

/** @typedef {import('#web/modules.native').Module} EngineModule */
/** @typedef {import('#web/modules.native').ImportAttributes} ImportAttributes */
/** @typedef {import('#web/modules.native').ModuleRequest} ModuleRequest */

/**
 * @typedef {object} ModuleJob One instance of a module, with its progress through loading.
 * @property {string} url
 * @property {'module' | 'commonjs' | 'json' | 'builtin'} kind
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
    return resolveImport(`${specifier}`, options.importMetaResolve ? `${parent}` : url, false);
  };
  meta.url = url;
  return createJob(url, 'module', module);
}

/**
 * @param {string} url
 * @param {string} path
 * @param {ImportAttributes} attributes
 * @returns {ModuleJob}
 */
function readFileJob(url, path, attributes) {
  const format = formatOf(path);
  if (format === 'unknown') {
    const message = `Unknown file extension "${path.slice(path.lastIndexOf('.'))}" for ${path}`;
    throw moduleError('ERR_UNKNOWN_FILE_EXTENSION', message, TypeError);
  }
  checkAttributes(url, format === 'json', attributes);
  if (format === 'json') {
    const value = /[?#]/.test(url) ? parseJson(path, readSource(path)) : Module._load(path);
    return createJob(url, 'json', jsonFacade(url, value));
  }
  const source = readSource(path);
  if (format === 'module') return sourceJob(url, compileModule(url, source));
  if (format === 'ambiguous' && !options.detectModule) compileCommonJs(path, source);
  const compiled = format === 'ambiguous' ? compileAmbiguous(path, source, url).compiled : undefined;
  if (compiled !== undefined) return sourceJob(url, compiled);
  return createJob(url, 'commonjs', commonJsFacade(url, path, source));
}

/**
 * @param {string} url
 * @param {ImportAttributes} attributes
 */
function readDataJob(url, attributes) {
  const [, type = null] = /^data:([^,;]*)[^,]*,/.exec(url) ?? [];
  const isJson = type === 'application/json';
  if (!isJson && !/^\s*(?:text|application)\/javascript\s*$/i.test(type ?? '')) {
    throw moduleError('ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`, RangeError);
  }
  checkAttributes(url, isJson, attributes);
  const source = require('../buffer.js')
    .Buffer.from(readDataUrl(url)?.[1] ?? [])
    .toString();
  return isJson
    ? createJob(url, 'json', jsonFacade(url, parseJson(url, source)))
    : sourceJob(url, compileModule(url, source));
}

/**
 * @param {string} url
 * @param {ImportAttributes} attributes
 * @returns {ModuleJob}
 */
function readJob(url, attributes) {
  if (url.startsWith('node:')) {
    checkAttributes(url, false, attributes);
    return { url, kind: 'builtin', view: builtinFacade(url), imports: [] };
  }
  if (url.startsWith('data:')) return readDataJob(url, attributes);
  const path = pathOfFileUrl(url);
  if (path !== undefined) return readFileJob(url, path, attributes);
  const supported = 'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader.';
  throw moduleError('ERR_UNSUPPORTED_ESM_URL_SCHEME', `${supported} Received protocol '${url.split(':')[0]}:'`);
}

/**
 * @param {string} url
 * @param {boolean} isJson
 * @param {ImportAttributes} attributes
 */
function checkAttributes(url, isJson, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key === 'type' && value === 'json') continue;
    const message = `Import attribute "${key}" with value "${value}" is not supported in ${url}`;
    throw moduleError('ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message, TypeError);
  }
  if (isJson && attributes.type === undefined) {
    throw moduleError(
      'ERR_IMPORT_ATTRIBUTE_MISSING',
      `Module "${url}" needs an import attribute of "type: json"`,
      TypeError,
    );
  }
  if (!isJson && attributes.type !== undefined) {
    throw moduleError('ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`, TypeError);
  }
}

/**
 * @param {string} url
 * @param {ImportAttributes} attributes
 */
function findOrRead(url, attributes) {
  const known = jobs.get(url);
  if (known === undefined) return readJob(url, attributes);
  checkAttributes(url, known.kind === 'json', attributes);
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
      const dependency = findOrRead(resolveImport(request.specifier, job.url), request.attributes);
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
