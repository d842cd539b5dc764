'use strict';
// The hooks of `module.registerHooks`, and the places where a harness has compilers run outside.

const { unsupported } = require('#web/runtime.native');

/** @typedef {Record<string, string>} Attributes */
/** @typedef {{ parentURL: string | undefined, importAttributes?: Attributes, conditions: string[] }} ResolveContext */
/** @typedef {{ format: string | null | undefined, importAttributes?: Attributes, conditions: string[] }} LoadContext */
/** @typedef {{ url: string, format?: string | null, importAttributes?: Attributes }} Resolved */
/** @typedef {{ names: string[], read(): unknown[] }} Synthetic The exports of a module that has no source. */
/** @typedef {{ format: string | null | undefined, source?: any, synthetic?: Synthetic, require?: Require }} Loaded */
/** @typedef {(this: any, request: string) => unknown} Require Takes the place of a CommonJS module's own. */

/** Oldest first. The newest runs first. @type {{ resolve?: Function, load?: Function }[]} */
const registered = [];

/** A harness replaces these. `resolve` and `load` serve `import`, and come after the hooks of `registerHooks`. */
const outside = {
  /** Whether anything has hooked into `import` there. */
  hasHooks: false,
  /** @type {(specifier: string, context: ResolveContext) => Resolved | undefined} */
  resolve: () => undefined,
  /** @type {(url: string, context: LoadContext) => Loaded | undefined} */
  load: (url) => void refuseNative(url),
  /** @type {(specifier: string, parentUrl: string, data: unknown) => void} */
  register: (specifier) => refuseOutside(`The loader ${specifier}`),
  /** @type {(path: string, source: string) => string} */
  transformTypes: (path) => refuseOutside(`--experimental-transform-types, which ${path} needs,`),
  /** Gives the module its exports if its file is a compiler's. @type {(module: { exports: any }, path: string) => boolean} */
  loadCompiler: (_module, path) => refuseNative(path),
  /** The built-in file whose `install` has replaced these, and does so in each worker. @type {string | undefined} */
  installer: undefined,
};

/** @param {string} what */
const refuseOutside = (what) =>
  unsupported(what, 'use `everytick test`, which has Node run it, or compile the code first');

/** These compilers need a child process or an addon. Those in plain JavaScript can run here. @param {string} place */
function refuseNative(place) {
  const found = /\/node_modules\/(tsx|esbuild-register|@swc(?:-node)?\/register)\//.exec(place);
  return found ? refuseOutside(`The compiler ${found[1]}`) : false;
}

const hasHooks = () => registered.length > 0;

/** @param {{ resolve?: Function, load?: Function }} given */
function registerHooks({ resolve, load }) {
  const { validateFunction } = require('../internal/validate.js');
  if (resolve) validateFunction(resolve, 'hooks.resolve');
  if (load) validateFunction(load, 'hooks.load');
  const hooks = { resolve, load };
  const deregister = () => void (registered.includes(hooks) && registered.splice(registered.indexOf(hooks), 1));
  registered.push(hooks);
  return Object.freeze(Object.assign(Object.create({ deregister, [Symbol.dispose]: deregister }), hooks));
}

/** @param {string} hook @param {string} property @param {string} expected @param {unknown} value */
function invalidResult(hook, property, expected, value) {
  const got = value === null || value === undefined ? value : `type ${typeof value}`;
  const message = `Expected ${expected} to be returned for the "${property}" from the "${hook}" hook but got ${got}.`;
  return require('../internal/errors.js').codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
}

/**
 * All steps share one context, which each may change for those after it.
 * @template {object} Context
 * @param {'resolve' | 'load'} name
 * @param {string} subject
 * @param {Context} context
 * @param {(subject: string, context: Context) => any} last
 */
function runChain(name, subject, context, last) {
  const chain = registered.flatMap((hooks) => hooks[name] ?? []);
  /** @type {(index: number, given: string, changes?: object) => any} */
  function step(index, given, changes) {
    Object.assign(context, changes);
    if (index < 0) return last(given, context);
    let hasPassedOn = false;
    const result = chain[index](given, context, (/** @type {string} */ next, /** @type {object} */ more) => {
      hasPassedOn = true;
      return step(index - 1, next, more);
    });
    if (!hasPassedOn && !result.shortCircuit) throw invalidResult(name, 'shortCircuit', 'true', result.shortCircuit);
    if (result.format && typeof result.format !== 'string')
      throw invalidResult(name, 'format', 'a string', result.format);
    return result;
  }
  return step(chain.length - 1, subject);
}

/**
 * @param {string} specifier
 * @param {ResolveContext} context
 * @param {(specifier: string, context: ResolveContext) => Resolved} last
 * @returns {Resolved}
 */
function resolveWithHooks(specifier, context, last) {
  const resolved = runChain('resolve', specifier, context, last);
  if (typeof resolved.url !== 'string') throw invalidResult('resolve', 'url', 'a URL string', resolved.url);
  return resolved;
}

/**
 * @param {string} url
 * @param {LoadContext} context
 * @param {(url: string, context: LoadContext) => Loaded} last
 * @returns {Loaded} Its source is a string. CommonJS, built-in and synthetic modules may have none.
 */
function loadWithHooks(url, context, last) {
  const loaded = runChain('load', url, context, last);
  const { source, format, synthetic } = loaded;
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) {
    return { ...loaded, source: new (require('#web/encoding.js').TextDecoder)().decode(source) };
  }
  if (typeof source === 'string' || synthetic || format === 'builtin' || format === 'commonjs') return loaded;
  throw invalidResult('load', 'source', 'a string, an ArrayBuffer, or a TypedArray', source);
}

module.exports = { hasHooks, loadWithHooks, outside, registerHooks, resolveWithHooks };
