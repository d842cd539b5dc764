'use strict';
// Takes the steps by which a test's setup registers its compilers, and tells what they have hooked into.

/** @type {any} */
const Module = require('node:module');
const { pathToFileURL } = require('node:url');
const { runInThisContext } = require('node:vm');
const probe = require('./hook-probe.js');

/**
 * @typedef {object} Step It loads a `file`, registers the loader `specifier`, or calls what the step `target` gave.
 * @property {string} [file]
 * @property {string} [specifier]
 * @property {string} [parentUrl]
 * @property {number} [target]
 * @property {string | null} [member]
 * @property {unknown} [args]
 * @property {string} cwd
 * @property {[name: string, value: string | null][]} variables
 */

/** These leave the JavaScript in `node_modules` alone, unless they are given one of the options after them. */
const SKIPPING =
  /\/node_modules\/(?:@?babel[/-]register|@swc(?:-node)?\/register|esbuild-register|sucrase|ts-node|tsconfig-paths)\//;
const WIDENING = /"(?:ignore|only|cwd|matcher|hookMatcher|ignoreNodeModules|hookIgnoreNodeModules)"/;

/** Loaders apply to later loaders too, and one that compiles could spoil the probe if it were imported. */
const PROBE_LOADER = `import { createRequire } from 'node:module';
  export const { resolve, load } = createRequire(${JSON.stringify(__filename)})('./hook-probe.js');`;

const original = { ...Module, _extensions: { ...Module._extensions } };
const registered = { register: 0, registerHooks: 0 };
/** @type {{ step: Step, result: any }[]} */
const taken = [];

for (const name of /** @type {const} */ (['register', 'registerHooks']).filter((each) => original[each])) {
  /** @param {unknown[]} given */
  Module[name] = (...given) => {
    registered[name]++;
    return original[name](...given);
  };
}
Module.syncBuiltinESMExports();

/** What a function among a compiler's options has looked for in its setup file, which is not here. */
const OutOfReach = {
  /** @type {string | undefined} */
  latest: undefined,
  take() {
    const what = `A function in a compiler's options that uses a variable of its file (${this.latest})`;
    this.latest = undefined;
    return [what, "use a pattern, or move the options to the compiler's config file"];
  },
};

/** @param {string} text Of a function or a method. */
function functionFrom(text) {
  const isMethod = /^(?:async\s+)?(?!function\b|async\b)[\w$]+\s*\(/.test(text);
  const body = isMethod ? Object.values(runInThisContext(`({${text}})`))[0] : runInThisContext(`(${text})`);
  return new Proxy(body, {
    apply(target, self, args) {
      try {
        return Reflect.apply(target, self, args);
      } catch (error) {
        if (error instanceof ReferenceError) OutOfReach.latest = error.message;
        throw error;
      }
    },
  });
}

/** @type {Record<string, (...parts: any[]) => unknown>} */
const DECODERS = {
  undefined: () => undefined,
  regexp: (source, flags) => new RegExp(source, flags),
  url: (href) => new URL(href),
  function: functionFrom,
  module: (path, member) => (member ? require(path)[member] : require(path)),
  array: (...items) => items.map(decode),
  object: (...entries) => Object.fromEntries(entries.map(([name, value]) => [name, decode(value)])),
};

/** @param {any} value @returns {any} */
const decode = (value) => (Array.isArray(value) ? DECODERS[value[0]](...value.slice(1)) : value);

/** @param {any} value @returns {object} */
function shapeOf(value, hasMembers = true) {
  const type = value === null ? 'null' : typeof value;
  if (type !== 'object' && type !== 'function') return { type, value };
  const names = hasMembers ? [...Object.keys(value), ...(value.__esModule ? ['__esModule'] : [])] : undefined;
  return { type, members: names && Object.fromEntries(names.map((name) => [name, shapeOf(value[name], false)])) };
}

/** @param {Step} step */
async function perform({ file, specifier, parentUrl, target = 0, member, args }) {
  if (specifier) return Module.register(specifier, parentUrl, { data: decode(args)[0] });
  if (file) {
    const exports = file.endsWith('.mjs') ? await import(pathToFileURL(file).href) : require(file);
    // This one keeps its source maps to itself unless it is told otherwise, here and in each call.
    if (isSwc(file)) exports({ sourceMaps: 'inline' });
    return exports;
  }
  const [{ step, result }, given] = [taken[target], decode(args)];
  if (isSwc(step.file)) given[0] = { sourceMaps: 'inline', ...given[0] };
  return member ? result[member](...given) : result(...given);
}

/** @param {string | undefined} file */
const isSwc = (file) => /\/@swc\/register\/lib\/(?:index|nodeWrapper)\.js$/.test(file ?? '');

function skipsPackages() {
  const { skipIgnore, ignore } = Reflect.get(process, Symbol.for('ts-node.register.instance'))?.options ?? {};
  const isUsual = (/** @type {Step} */ { file, args }) =>
    file ? SKIPPING.test(file) : !WIDENING.test(JSON.stringify(args));
  const isInPackage = process.cwd().includes('/node_modules/');
  return (
    !registered.registerHooks && !skipIgnore && !ignore && !isInPackage && taken.every(({ step }) => isUsual(step))
  );
}

/** The probe must be at the head of the chain, and synchronous hooks come before all others. */
function placeProbe() {
  if (registered.registerHooks) original.registerHooks(probe);
  else if (registered.register) original.register(`data:text/javascript,${encodeURIComponent(PROBE_LOADER)}`);
}

/** @param {Step} step */
async function take(step) {
  process.chdir(step.cwd);
  for (const [name, value] of step.variables) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
  const before = JSON.stringify(registered);
  const result = await perform(step);
  taken.push({ step, result });
  if (JSON.stringify(registered) !== before) placeProbe();
  const hooksRequire = registered.registerHooks > 0;
  const extensions = Object.entries(Object.getOwnPropertyDescriptors(Module._extensions)).map(
    ([name, { enumerable }]) => {
      const isHooked = Module._extensions[name] !== original._extensions[name] || (hooksRequire && name === '.js');
      return [name, isHooked && name !== '.json' && name !== '.node', enumerable];
    },
  );
  const effects = {
    extensions,
    resolvesRequire:
      hooksRequire || Module._resolveFilename !== original._resolveFilename || Module._findPath !== original._findPath,
    hooksImport: hooksRequire || registered.register > 0,
    isAsynchronous: !hooksRequire,
    skipsPackages: skipsPackages(),
  };
  return { shape: shapeOf(result), effects };
}

module.exports = { OutOfReach, take };
