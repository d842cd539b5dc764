'use strict';
// `mock.module` of node:test. `import` gets a mock under a URL of its own, so that the real module is still there afterwards.

const { unsupported } = require('#web/runtime.native');
const { callSites } = require('../internal/call-sites.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { options: settings } = require('../internal/options.js');
const { validateBoolean, validateObject } = require('../internal/validate.js');
const { emitWarning } = require('../internal/warnings.js');
const { isBuiltin } = require('../modules/builtins.js');
const { Module, moduleAt } = require('../modules/commonjs.js');
const { registerHooks } = require('../modules/hooks.js');
const { resolve } = require('../modules/load.js');
const { absolutePath, fileUrlOf, pathOfFileUrl } = require('../modules/resolve.native');

/** @typedef {{ cache?: boolean, exports?: object, namedExports?: object, defaultExport?: unknown }} Options */
/** @typedef {{ exports: Record<string, any>, cache: boolean, version: number }} Mock */

const VERSION = /[?&]node-test-mock=\d+(?=#|$)/;

/** By each URL and file name that leads to them. @type {Map<string, Mock>} */
const mocks = new Map();
/** @type {Set<string>} */
const warned = new Set();
let versions = 0;

/** @param {string} message @param {string} type */
function warnOnce(message, type) {
  if (!warned.has(message)) emitWarning(message, type);
  warned.add(message);
}

/** @param {Options} options @returns {Mock['exports']} With the getters that they were given. */
function exportsIn(options) {
  const [named, whole] = ['namedExports', 'defaultExport'].map((name) => name in options);
  if (named)
    warnOnce('mock.module(): options.namedExports is deprecated. Use options.exports instead.', 'DeprecationWarning');
  if (whole)
    warnOnce(
      'mock.module(): options.defaultExport is deprecated. Use options.exports.default instead.',
      'DeprecationWarning',
    );
  if ('exports' in options) validateObject(options.exports, 'options.exports');
  if (named) validateObject(options.namedExports, 'options.namedExports');
  if ('exports' in options && (named || whole)) {
    const others = [named && "'options.namedExports'", whole && "'options.defaultExport'"].filter(Boolean);
    throw invalidArgValue('options.exports', options.exports, `cannot be used with ${others.join(' or ')}`);
  }
  const members = Object.getOwnPropertyDescriptors(options.exports ?? options.namedExports ?? {});
  const fallback = Object.getOwnPropertyDescriptor(options, 'defaultExport');
  return Object.create(null, { ...members, ...(fallback && { default: fallback }) });
}

/** @param {Mock} mock */
const namesOf = (mock) => Object.keys(mock.exports).filter((name) => name !== 'default');

/** The mock as `module.exports`. @param {Mock} mock */
function asCommonJs(mock) {
  const whole = 'default' in mock.exports ? mock.exports.default : {};
  for (const name of namesOf(mock)) {
    if (typeof whole !== 'object' || whole === null) {
      throw new Error('Cannot create mock because named exports cannot be applied to the provided default export.');
    }
    Object.defineProperty(whole, name, Object.getOwnPropertyDescriptor(mock.exports, name) ?? {});
  }
  return whole;
}

/** @param {Mock} mock @param {string | null | undefined} format @returns {import('../modules/hooks.js').Synthetic} */
function asEsModule(mock, format) {
  if (/^(?:module|json)/.test(format ?? '')) {
    const names = [...namesOf(mock), ...('default' in mock.exports ? ['default'] : [])];
    return { names, read: () => names.map((name) => mock.exports[name]) };
  }
  const names = namesOf(mock);
  function read() {
    const whole = asCommonJs(mock);
    return [whole, whole, ...names.map((name) => whole[name])];
  }
  return { names: ['default', 'module.exports', ...names], read };
}

function interceptImport() {
  registerHooks({
    /** @type {(specifier: string, context: { conditions: string[] }, next: Function) => object} */
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const mock = context.conditions.includes('import') && mocks.get(resolved.url);
      if (!mock) return resolved;
      const query = `${resolved.url.includes('?') ? '&' : '?'}node-test-mock=${mock.cache ? mock.version : versions++}`;
      return { url: resolved.url.replace(/(?=#|$)/, query), format: resolved.format };
    },
    /** @type {(url: string, context: object, next: Function) => object} */
    load(url, context, next) {
      const real = url.replace(VERSION, '');
      const [loaded, mock] = [next(real, context), real !== url && mocks.get(real)];
      return mock ? { format: 'module', synthetic: asEsModule(mock, loaded.format) } : loaded;
    },
  });
}

/** @param {string} request @param {InstanceType<typeof Module> | null | undefined} parent */
function fileRequiredAs(request, parent) {
  if (isBuiltin(request)) return request.replace(/^(?:node:)?/, 'node:');
  try {
    return Module._resolveFilename(request, parent);
  } catch {
    return '';
  }
}

function interceptRequire() {
  const { _load } = Module;
  Module._load = function (request, parent, isMain) {
    const filename = mocks.size > 0 ? fileRequiredAs(request, parent) : '';
    const mock = mocks.get(filename);
    if (!mock) return _load.call(this, request, parent, isMain);
    if (!mock.cache) return asCommonJs(mock);
    return (Module._cache[filename] ??= Object.assign(moduleAt(filename), { exports: asCommonJs(mock), loaded: true }))
      .exports;
  };
}

class MockModuleContext {
  /** @type {(() => void) | undefined} */
  #putBack;

  /** @param {any} given @param {Options} options */
  constructor(given, options) {
    if (!settings.testModuleMocks) {
      unsupported(
        'mock.module without its flag',
        'add --experimental-test-module-mocks to the test script, as Node needs',
      );
    }
    warnOnce('Module mocking is an experimental feature and might change at any time', 'ExperimentalWarning');
    if (typeof given !== 'string' && !given?.href) throw invalidArgType('specifier', ['string', 'URL'], given);
    validateObject(options, 'options');
    const { cache = false } = options;
    validateBoolean(cache, 'options.cache');
    const mock = { exports: exportsIn(options), cache, version: versions++ };
    if (mock.version === 0) for (const intercept of [interceptImport, interceptRequire]) intercept();

    const caller = callSites(1)[0]?.getFileName() ?? '[eval]';
    const callerUrl = /^(?:file|data):/.test(caller) ? caller : fileUrlOf(absolutePath(caller));
    const { url } = resolve(`${given}`, callerUrl, {});
    if (VERSION.test(url)) {
      const message = `Invalid state: Cannot mock '${`${given}`.replace(/^node:/, '')}'. The module is already mocked.`;
      throw codedError(Error, 'ERR_INVALID_STATE', message);
    }
    // A package may give `require` another file than `import`. Node looks for that only in `node_modules`.
    const from = Object.assign(moduleAt(pathOfFileUrl(callerUrl) ?? caller), { filename: null });
    const required = `${given}`.startsWith('.') ? '' : fileRequiredAs(`${given}`, from);
    const keys = [...new Set([url, pathOfFileUrl(url) ?? '', required])].filter(Boolean);
    const cached = keys.map((key) => Module._cache[key]);
    for (const key of keys) {
      mocks.set(key, mock);
      delete Module._cache[key];
    }
    this.#putBack = () => {
      for (const [index, key] of keys.entries()) {
        mocks.delete(key);
        if (cached[index]) Module._cache[key] = cached[index];
        else delete Module._cache[key];
      }
    };
  }

  restore() {
    this.#putBack?.();
    this.#putBack = undefined;
  }
}

module.exports = { MockModuleContext };
