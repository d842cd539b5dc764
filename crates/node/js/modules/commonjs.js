'use strict';
// `require`. Mocking and compiling libraries replace Module's underscored members, so each step is called through them.

const { subscribed } = require('../internal/subscribed.js');
const { apply } = require('#web/intrinsics.js');
const { unsupported } = require('#web/runtime.native');
const { options: settings } = require('../internal/options.js');
const { isBuiltin, requireBuiltin } = require('./builtins.js');
const { compileAmbiguous, compileCommonJs, parseJson } = require('./compile.js');
const { hasHooks, outside } = require('./hooks.js');
const { folderOf, formatOf, moduleError, readSource, resolveRequire, toJavaScript } = require('./resolve.js');
const { absolutePath, fileUrlOf, packageFolders } = require('./resolve.native');

/** @typedef {{ paths?: string[], conditions?: Iterable<string> }} ResolveOptions */
/** @typedef {Partial<import('./hooks.js').Loaded> & { url?: string }} Found What hooks have said of a module. */

const hooked = () => require('./require-hooks.js');
const errors = () => require('../internal/errors.js');

/** The program's first module. */
const entry = {
  /** @type {Module | undefined} */
  module: undefined,
  /** Takes the place of `module` if that proves to be an ES module. @type {Promise<unknown> | undefined} */
  evaluation: undefined,
  /** Set if it is loaded by `import`, whatever its format. @type {string | undefined} */
  url: undefined,
  isPreloading: false,
};

/** @type {Set<Module>} The modules whose code is running. */
const running = new Set();

/** @type {WeakMap<Module, string>} An ES module has no partial exports, so a cyclic `require` runs it again. */
const esSources = new WeakMap();

/** @type {WeakMap<Module, Found>} */
const foundByHooks = new WeakMap();

/** @type {Map<string, string>} The file that a request resolved to from a folder. Valid while that file is cached. */
const resolveCache = new Map();

class Module {
  /** @type {Record<string, Module | undefined>} */
  static _cache = Object.create(null);

  /** @type {Record<string, (module: Module, filename: string) => void>} */
  static _extensions = Object.assign(Object.create(null), { '.js': loadScript, '.json': loadJson, '.node': loadAddon });

  /** @type {Module | null | undefined} */
  #parent;

  /** @param {Module | null} [parent] */
  constructor(id = '', parent = undefined) {
    this.id = id;
    this.path = folderOf(id);
    /** @type {any} */
    this.exports = {};
    /** @type {string | null} */
    this.filename = null;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    /** @type {string[] | undefined} */
    this.paths = undefined;
    this.#parent = parent;
    parent?.children?.push(this);
  }

  /** @returns {Module | null | undefined} */
  get parent() {
    return #parent in this ? this.#parent : undefined;
  }

  set parent(parent) {
    this.#parent = parent;
  }

  get isPreloading() {
    return entry.isPreloading;
  }

  /** @param {string} id */
  require(id) {
    if (typeof id !== 'string') throw errors().invalidArgType('id', 'string', id);
    if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
    if (!subscribed.any) return Module._load(id, this, false);
    /** @type {any} */
    const channel = require('../diagnostics_channel.js').tracingChannel('module.require');
    return channel.traceSync(() => Module._load(id, this, false), {
      __proto__: null,
      parentFilename: this.filename,
      id,
    });
  }

  /** @param {string} filename */
  load(filename) {
    this.filename = filename;
    this.paths = Module._nodeModulePaths(folderOf(filename));
    if (!outside.loadCompiler(this, filename)) Module._extensions[registeredExtension(filename)](this, filename);
    this.loaded = true;
  }

  /**
   * @param {string} content
   * @param {string} filename
   * @param {string | null} [givenFormat]
   */
  _compile(content, filename, givenFormat) {
    const { source, format } = toJavaScript(filename, content, givenFormat);
    if (format === 'module') return runAsEsModule(this, filename, source);
    const detectsSyntax = this === entry.module ? settings.detectModule : settings.requireModule;
    const wrapper =
      format === 'commonjs' || !detectsSyntax
        ? compileCommonJs(filename, source)
        : compileAmbiguous(filename, source).wrapper;
    if (wrapper === undefined) return runAsEsModule(this, filename, source);
    running.add(this);
    try {
      return apply(wrapper, this.exports, [this.exports, makeRequire(this), this, filename, folderOf(filename)]);
    } finally {
      running.delete(this);
    }
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   * @param {boolean} [isMain]
   * @returns {any}
   */
  static _load(request, parent, isMain) {
    if (request.startsWith('node:') && !hasHooks()) return requireBuiltin(request);
    const cacheKey = `${parent?.path}\0${request}`;
    let filename = resolveCache.get(cacheKey);
    /** @type {Found | undefined} */
    let found;
    if (filename === undefined || Module._cache[filename] === undefined) {
      if (hasHooks()) [filename, found] = hooked().resolve(request, parent, isMain);
      else filename = Module._resolveFilename(request, parent, isMain);
    }
    const cached = request.startsWith('node:') && isBuiltin(filename) ? undefined : Module._cache[filename];
    if (cached !== undefined) {
      if (parent?.children?.includes(cached) === false) parent.children.push(cached);
      const esSource = cached.loaded ? undefined : esSources.get(cached);
      if (esSource !== undefined) runAsEsModule(cached, filename, esSource);
      return cached.exports;
    }
    if (isBuiltin(filename) || filename.startsWith('node:')) {
      if (found) found = hooked().load(filename, { ...found, format: found.format ?? 'builtin' });
      if (!found || found.format === 'builtin') return requireBuiltin(filename);
      filename = filename.replace(/^(?:node:)?/, 'node:');
    } else {
      resolveCache.set(cacheKey, filename);
    }
    return loadFile(filename, parent, isMain, found);
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   * @param {boolean} [isMain]
   * @param {ResolveOptions} [options]
   * @returns {string}
   */
  static _resolveFilename(request, parent, isMain, options) {
    if (isBuiltin(request)) return request;
    const folders =
      options?.paths === undefined ? Module._resolveLookupPaths(request, parent) : foldersFrom(request, options.paths);
    const found = resolveRequire(
      request,
      parent?.filename,
      folders ?? [],
      Object.keys(Module._extensions),
      isMain,
      options?.conditions && [...options.conditions],
    );
    if (found !== undefined) return found;
    const requireStack = requireStackOf(parent);
    const error = moduleError(
      'MODULE_NOT_FOUND',
      `Cannot find module '${request}'${describeRequireStack(requireStack)}`,
    );
    throw Object.assign(error, { requireStack });
  }

  /**
   * @param {string} request
   * @param {Module | null} [parent]
   */
  static _resolveLookupPaths(request, parent) {
    if (isBuiltin(request)) return null;
    if (isPath(request)) return [parent?.filename ? folderOf(parent.filename) : '.'];
    return [...(parent?.paths ?? []), ...settings.sharedFolders];
  }

  /** ts-node calls this too. @param {string[] | undefined} requests */
  static _preloadModules(requests) {
    const parent = new Module('internal/preload', null);
    parent.paths = Module._nodeModulePaths(absolutePath('.'));
    for (const request of requests ?? []) parent.require(request);
  }

  /** @param {string} folder */
  static _nodeModulePaths(folder) {
    return packageFolders(folder);
  }
}

/** @param {string} request */
const isPath = (request) => request[0] === '/' || /^\.\.?(?:\/|$)/.test(request);

/**
 * @param {string} request
 * @param {string[]} starts
 */
function foldersFrom(request, starts) {
  if (!Array.isArray(starts)) throw errors().invalidArgValue('options.paths', starts);
  if (starts.some((start) => typeof start !== 'string'))
    throw errors().invalidArgType('paths', 'array of strings', starts);
  return isPath(request) ? starts : starts.flatMap((start) => Module._nodeModulePaths(start));
}

/** @param {Module | null | undefined} innermost */
function requireStackOf(innermost) {
  const files = [];
  for (let module = innermost; module; module = module.parent) files.push(module.filename || module.id);
  return files;
}

/** @param {string[]} files */
const describeRequireStack = (files) => (files.length === 0 ? '' : `\nRequire stack:\n- ${files.join('\n- ')}`);

/**
 * The longest extension that has a loader: `.test.js` before `.js`.
 * @param {string} filename
 */
function registeredExtension(filename) {
  for (let dot = filename.lastIndexOf('/') + 1; (dot = filename.indexOf('.', dot + 1)) >= 0;) {
    if (Module._extensions[filename.slice(dot)]) return filename.slice(dot);
  }
  return '.js';
}

/**
 * A module is in the cache while it runs, which is what ends a cycle, and leaves it if it throws.
 * @param {string} filename
 * @param {Module | null | undefined} parent
 * @param {boolean | undefined} isMain
 * @param {Found} [found]
 */
function loadFile(filename, parent, isMain, found) {
  const module = new Module(filename, parent);
  if (found) foundByHooks.set(module, found);
  if (found?.require) Object.defineProperty(module, 'require', { value: found.require, writable: true });
  if (isMain) {
    module.id = '.';
    entry.module = module;
  }
  Module._cache[filename] = module;
  let threw = true;
  try {
    module.load(filename);
    threw = false;
  } finally {
    // Not `catch`: throwing again would move the place where the error is reported.
    if (threw) {
      delete Module._cache[filename];
      if (parent?.children) parent.children = parent.children.filter((child) => child !== module);
    }
  }
  return module.exports;
}

/**
 * @param {Module} target
 * @param {string} filename
 * @param {string} source
 */
function runAsEsModule(target, filename, source) {
  if (target === entry.module && entry.url === undefined) {
    entry.module = undefined;
    delete Module._cache[filename];
    entry.evaluation = require('./import.js').importEntry(fileUrlOf(filename), source, true);
  } else if (!settings.requireModule) {
    const from = target.parent?.filename ? ` from ${target.parent.filename}` : '';
    const advice = 'Instead change the require to a dynamic import() which is available in all CommonJS modules.';
    throw moduleError('ERR_REQUIRE_ESM', `require() of ES Module ${filename}${from} not supported.\n${advice}`);
  } else {
    esSources.set(target, source);
    target.exports = require('./require-esm.js').requireEsModule(filename, source, target.parent);
  }
}

/**
 * @param {Module} target
 * @param {string} filename
 */
function loadScript(target, filename) {
  const named = formatOf(filename);
  const { source, format } = loadSource(target, filename, named === 'unknown' || named === 'json' ? undefined : named);
  target._compile(source, filename, format);
}

/**
 * @param {Module} target
 * @param {string} filename
 * @param {string | undefined} format What its name says.
 * @returns {Found}
 */
function loadSource(target, filename, format) {
  const found = foundByHooks.get(target);
  if (found?.source !== undefined) return found;
  if (hasHooks()) return hooked().load(filename, { url: found?.url, format: found?.format ?? format });
  return { source: readSource(filename), format };
}

/**
 * @param {Module} target
 * @param {string} filename
 */
function loadJson(target, filename) {
  target.exports = parseJson(filename, loadSource(target, filename, 'json').source);
}

/**
 * @param {Module} _target
 * @param {string} filename
 */
function loadAddon(_target, filename) {
  unsupported(`The native addon ${filename}`, 'use a build of the package in plain JavaScript, or a stand-in');
}

/** @param {Module} module */
function makeRequire(module) {
  /** @param {string} id */
  function require(id) {
    return module.require(id);
  }
  /**
   * @param {string} request
   * @param {ResolveOptions} [options]
   */
  function resolve(request, options) {
    checkedRequest(request);
    if (hasHooks()) return hooked().resolve(request, module, false, options)[0];
    return Module._resolveFilename(request, module, false, options);
  }
  resolve.paths = (/** @type {string} */ request) => Module._resolveLookupPaths(checkedRequest(request), module);
  require.resolve = resolve;
  require.main = entry.module;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

/** @param {string} request */
function checkedRequest(request) {
  if (typeof request !== 'string') throw errors().invalidArgType('request', 'string', request);
  return request;
}

/**
 * A module that is never loaded, and only serves as a base for `require`.
 * @param {string} id A path, which need not exist.
 */
function moduleAt(id) {
  const module = new Module(id);
  module.filename = absolutePath(id);
  module.paths = Module._nodeModulePaths(folderOf(module.filename));
  return module;
}

module.exports = {
  Module,
  describeRequireStack,
  entry,
  foundByHooks,
  loadFile,
  makeRequire,
  moduleAt,
  requireStackOf,
  running,
};
