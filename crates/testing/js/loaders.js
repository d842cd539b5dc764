'use strict';
// Has Node run the hooks that compile. Loading a compiler, calling it, and `module.register` each add a step to a list.
// Every question carries that list, and `side/loaders.js` answers from a process that has taken the same steps.

const { options } = require('#node/internal/options.js');
const { Module, foundByHooks } = require('#node/modules/commonjs.js');
const { outside } = require('#node/modules/hooks.js');
const { conditionsOf, formatOf, readSource } = require('#node/modules/resolve.js');
const { fileUrlOf, pathOfFileUrl } = require('#node/modules/resolve.native');
const native = require('#node/process.native');
const { unsupported } = require('#web/runtime.native');

/** @import { LoadContext, Loaded, ResolveContext } from '#node/modules/hooks.js' */
/** @import { Shape } from './compiler-calls.js' */

/**
 * @typedef {object} Effects What the steps so far have hooked into.
 * @property {[extension: string, isHooked: boolean, isEnumerable: boolean][]} extensions All of `require.extensions`.
 * @property {boolean} resolvesRequire
 * @property {boolean} hooksImport
 * @property {boolean} isAsynchronous The hooks for `import` are those of `module.register`.
 * @property {boolean} skipsPackages Nothing compiles the JavaScript in `node_modules`.
 */

/** The files that register a compiler, or export a function that does. */
const COMPILERS = new RegExp(
  `/node_modules/(?:${[
    '(?:tsx|babel-register|@babel/register|@swc/register|esbuild-register|@esbuild-kit/cjs-loader)/.*',
    '(?:@swc-node/register/lib|sucrase/dist|tsconfig-paths/lib|coffee-?script/lib/coffee-?script)/register',
    '(?:jiti|@oxc-node/core|esbuild-runner)/register',
    'ts-node(?:-maintained)?/dist/index',
    'tsm/require',
  ].join('|')})\\.[cm]?js$`,
);

/** @type {{ flags: string[], steps: object[] }} */
const setup = { flags: [], steps: [] };
/** @type {Effects | undefined} */
let effects;
/** What answers have said ahead of their questions, since the last step. */
const foreseen = {
  /** For each file, what its requests resolve to. @type {Map<string, Map<string, string>>} */
  requires: new Map(),
  /** @type {Set<string>} */
  unchanged: new Set(),
};
/** Each of our handlers in `require.extensions`, and the one that it wraps. @type {WeakMap<Function, Function>} */
const wrapped = new WeakMap();

/** Throws what a hook has thrown. @param {string} name @param {unknown[]} given */
function ask(name, ...given) {
  const { value, error, lack, fatal } = require('./side.js').ask(`loaders.${name}`, ...given);
  if (fatal) require('./plan.native').abort(fatal);
  if (lack) unsupported(lack[0], lack[1]);
  if (!error) return value;
  const Class = [SyntaxError, TypeError, RangeError].find((each) => each.name === error.name) ?? Error;
  throw Object.assign(
    new Class(error.message),
    Class.name !== error.name && { name: error.name },
    error.code && { code: error.code },
  );
}

/** Files that the run has written are not on the disk, so what is not found there is looked for here. @param {() => any} question */
function unlessMissing(question) {
  try {
    return question() ?? undefined;
  } catch (error) {
    if (!/^(?:(?:ERR_)?MODULE_NOT_FOUND|ENOENT)$/.test(error.code)) throw error;
  }
}

/** The flags that bear on loading, by the names that every version of Node knows. */
const loadingFlags = () => [
  ...options.conditions.map((name) => `--conditions=${name}`),
  ...options.flags.filter(([name]) => name.endsWith('specifier-resolution')).map((flag) => flag.join('=')),
  ...Object.entries({
    '--preserve-symlinks': options.preserveSymlinks,
    '--no-experimental-strip-types': !options.stripTypes,
    '--no-experimental-require-module': !options.requireModule,
    '--no-experimental-detect-module': !options.detectModule,
  }).flatMap(([flag, isGiven]) => (isGiven ? flag : [])),
];

/** A setup file often sets a compiler's variables just before it loads it. @param {object} step */
function withSurroundings(step) {
  const [now, atStart] = [require('#node/process.js').env, new Map(native.environment())];
  const changed = [...new Set([...atStart.keys(), ...Object.keys(now)])].filter(
    (name) => now[name] !== atStart.get(name),
  );
  return { ...step, cwd: native.cwd(), variables: changed.map((name) => [name, now[name] ?? null]) };
}

/** @param {object} step @returns {{ shape: Shape, effects: Effects }} */
const tryStep = (step) => ask('take', { flags: loadingFlags(), steps: [...setup.steps, step] });

/** @param {object} given @param {string} name @returns {any} A stand-in for what the step gave. */
function takeStep(given, name) {
  const step = withSurroundings(given);
  const taken = tryStep(step);
  if (!effects) hookResolution();
  for (const known of Object.values(foreseen)) known.clear();
  [effects, setup.flags, outside.hasHooks] = [taken.effects, loadingFlags(), taken.effects.hooksImport];
  hookExtensions(effects.extensions);
  const target = setup.steps.push(step) - 1;
  return require('./compiler-calls.js').standIn(taken.shape, name, (member, args) =>
    takeStep({ target, member, args }, name),
  );
}

function hookResolution() {
  const { _resolveFilename } = Module;
  Module._resolveFilename = function (request, parent, isMain, given) {
    const known = given?.paths ? undefined : foreseen.requires.get(`${parent?.filename}`)?.get(request);
    const question = () => known ?? ask('resolveRequire', setup, request, parent?.filename, given?.paths);
    const found = effects?.resolvesRequire && !request.startsWith('node:') ? unlessMissing(question) : undefined;
    return found ?? _resolveFilename.call(this, request, parent, isMain, given);
  };
}

/** The order counts, since `require` tries extensions in it. @param {Effects['extensions']} extensions */
function hookExtensions(extensions) {
  const handlers = Module._extensions;
  const fallback = wrapped.get(handlers['.js']) ?? handlers['.js'];
  for (const name of Object.getOwnPropertyNames(handlers)) {
    if (wrapped.has(handlers[name]) && !extensions.some(([each]) => each === name)) delete handlers[name];
  }
  for (const [name, isHooked, enumerable] of extensions) {
    const known = handlers[name];
    const value = isHooked && !wrapped.has(known) ? compilingHandler(known ?? fallback) : known;
    delete handlers[name];
    if (value !== undefined)
      Object.defineProperty(handlers, name, { value, enumerable, writable: true, configurable: true });
  }
}

/** @param {Function} inner Reads the file, and passes it to `_compile`. */
function compilingHandler(inner) {
  /** @param {InstanceType<typeof Module>} module @param {string} filename */
  function handler(module, filename) {
    const isSkipped = effects?.skipsPackages && /\/node_modules\/.*\.[cm]?js$/.test(filename);
    if (isSkipped || foundByHooks.get(module)?.require) return inner(module, filename);
    const { _compile } = module;
    module._compile = (source, name, format) => {
      Object.defineProperty(module, '_compile', { value: _compile, enumerable: false });
      const compiled = compile(name, source);
      return _compile.call(module, compiled?.source ?? source, name, compiled ? compiled.format : format);
    };
    return inner(module, filename);
  }
  wrapped.set(handler, inner);
  return handler;
}

/** @param {string} path @param {string} source @returns {{ source: string, format?: string } | undefined} */
function compile(path, source) {
  if (path.includes('/node_modules/') && foreseen.unchanged.has(path)) return undefined;
  const { compiled, requires = {}, unchanged = [] } = askAboutFile('compile', path, source, path) ?? {};
  for (const [file, resolved] of Object.entries(requires))
    foreseen.requires.set(file, new Map(Object.entries(resolved)));
  for (const file of unchanged) foreseen.unchanged.add(file);
  return compiled;
}

/**
 * Compilers read the disk, so they cannot see a file that only the run has. That one goes uncompiled, and the run notes it.
 * @param {string} name
 * @param {string} path
 * @param {string | undefined} source
 * @param {unknown[]} given
 */
function askAboutFile(name, path, source, ...given) {
  const answer = unlessMissing(() => ask(name, setup, path.includes('/node_modules/') ? null : source, ...given));
  if (answer !== 'differs') return answer;
  try {
    unsupported(`Compiling ${path}, which the run has written or changed,`, 'write it as plain JavaScript');
  } catch {
    // Most such files need no compiler.
  }
}

/** @param {string} path */
const packageOf = (path) => /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? path;

/** @param {{ exports: any }} module @param {string} path */
function loadCompiler(module, path) {
  if (!COMPILERS.test(path)) return false;
  module.exports = takeStep({ file: path }, packageOf(path));
  return true;
}

/** Its names are needed when it is linked, but it takes effect only when it is evaluated. @param {string} path @returns {Loaded} */
function importCompiler(path) {
  const names = Object.keys(tryStep(withSurroundings({ file: path })).shape.members ?? {});
  function read() {
    const exports = takeStep({ file: path }, packageOf(path));
    return names.map((name) => exports[name]);
  }
  return { format: 'module', synthetic: { names, read } };
}

/** @param {string} specifier @param {ResolveContext} context */
const resolve = (specifier, context) =>
  effects?.hooksImport ? unlessMissing(() => ask('resolve', setup, specifier, context)) : undefined;

/** @param {string} url @param {LoadContext} context @returns {Loaded | undefined} */
function load(url, context) {
  const path = pathOfFileUrl(url);
  if (path && COMPILERS.test(path)) return formatOf(path) === 'module' ? importCompiler(path) : undefined;
  if (!effects?.hooksImport) return undefined;
  const own = path && unlessMissing(() => readSource(path));
  const loaded = askAboutFile('load', path ?? url, own, url, context);
  if (loaded?.format === 'addon' || loaded?.format === 'wasm')
    unsupported(`Importing ${url}`, 'replace it with a stand-in');
  if (!loaded?.hasSource) return loaded && { format: loaded.format };
  return {
    format: loaded.format,
    source: loaded.source ?? own,
    require: effects.isAsynchronous ? requireThroughHooks : Module.prototype.require,
  };
}

/**
 * CommonJS whose source came from an asynchronous hook has a `require` that loads through the hooks too.
 * @this {InstanceType<typeof Module>}
 * @param {string} request
 */
function requireThroughHooks(request) {
  const path = Module._resolveFilename(request, this);
  if (!path.startsWith('/') || /\.(?:json|node)$/.test(path) || Module._cache[path]) return Module._load(request, this);
  const context = { conditions: conditionsOf('import'), importAttributes: {} };
  const { url = fileUrlOf(path), format } =
    resolve(fileUrlOf(path), { ...context, parentURL: fileUrlOf(`${this.filename}`) }) ?? {};
  const loaded = load(url, { ...context, format });
  if (loaded?.source === undefined) return Module._load(request, this);
  return require('#node/modules/commonjs.js').loadFile(pathOfFileUrl(url) ?? url, this, false, loaded);
}

/** @param {string} specifier @param {string} parentUrl @param {unknown} data */
function register(specifier, parentUrl, data) {
  takeStep(
    { specifier, parentUrl, args: require('./compiler-calls.js').encode([data], `the loader ${specifier}`) },
    specifier,
  );
}

/** @param {string} path @param {string} source */
const transformTypes = (path, source) => ask('transformTypes', path, source);

function install() {
  Object.assign(outside, { resolve, load, register, loadCompiler, transformTypes, installer: '#testing/loaders.js' });
}

module.exports = { install };
