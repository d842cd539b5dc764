'use strict';
// node:vm

const { requireIn, runOwnJobs } = require('#web/realms.native');
const { callWithin, checkScript } = require('#web/runtime.native');
const { codedError, invalidArgType } = require('./internal/errors.js');
const {
  validateArray,
  validateBoolean,
  validateInteger,
  validateObject,
  validateString,
} = require('./internal/validate.js');
const { absentFunctions } = require('./modules/absent.js');
const { constants, contextOf, createContext, isContext } = require('./vm/context.js');

/**
 * @typedef {import('./vm/context.js').Context} Context
 * @typedef {import('./vm/context.js').ContextOptions} ContextOptions
 *
 * @typedef {object} SourceOptions
 * @property {string} [filename]
 * @property {number} [lineOffset]
 * @property {number} [columnOffset]
 * @property {ArrayBufferView} [cachedData]
 * @property {boolean} [produceCachedData]
 * @property {import('./vm/context.js').Importer} [importModuleDynamically]
 *
 * @typedef {{ timeout?: number, displayErrors?: boolean, breakOnSigint?: boolean }} RunOptions
 * @typedef {object} NewContextOptions
 * @property {string} [contextName]
 * @property {string} [contextOrigin]
 * @property {ContextOptions['codeGeneration']} [contextCodeGeneration]
 * @property {ContextOptions['microtaskMode']} [microtaskMode]
 */

const INT32 = [-(2 ** 31), 2 ** 31 - 1];

/** @type {Context} */
const MAIN = { realm: 0, hasOwnQueue: false, importers: new Map() };

/**
 * @param {Context} context
 * @returns {typeof import('#web/runtime.native')}
 */
const runtimeOf = ({ realm }) => requireIn(realm, 'web/runtime.native');

/**
 * @template {object} T
 * @param {T | string} options A string is the file's name.
 */
const toOptions = (options) => /** @type {T} */ (typeof options === 'string' ? { filename: options } : options);

/**
 * @param {SourceOptions} options
 * @param {string} defaultName
 */
function placeOf(options, defaultName) {
  validateObject(options, 'options');
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, cachedData, produceCachedData = false } = options;
  validateString(filename, 'options.filename');
  validateInteger(lineOffset, 'options.lineOffset', ...INT32);
  validateInteger(columnOffset, 'options.columnOffset', ...INT32);
  if (cachedData !== undefined && !ArrayBuffer.isView(cachedData)) {
    throw invalidArgType('options.cachedData', ['Buffer', 'TypedArray', 'DataView'], cachedData);
  }
  validateBoolean(produceCachedData, 'options.produceCachedData');
  return { filename, line: lineOffset + 1, column: columnOffset + 1 };
}

/** There is no bytecode to hand out, so a cache is empty, and one that is handed in is rejected. */
const emptyCache = () => require('./buffer.js').Buffer.alloc(0);

/**
 * @param {object} compiled
 * @param {SourceOptions} options
 */
function describeCache(compiled, { cachedData, produceCachedData }) {
  if (cachedData) Object.assign(compiled, { cachedDataRejected: true });
  else if (produceCachedData) Object.assign(compiled, { cachedDataProduced: false });
}

class Script {
  #code;
  #place;
  #importer;

  /**
   * @param {string} code
   * @param {SourceOptions | string} [options]
   */
  constructor(code, options = {}) {
    this.#code = `${code}`;
    const settings = toOptions(options);
    const { filename, line, column } = (this.#place = placeOf(settings, 'evalmachine.<anonymous>'));
    this.#importer = settings.importModuleDynamically;
    checkScript(filename, this.#code, line, column);
    describeCache(this, settings);
    this.sourceMapURL = [...this.#code.matchAll(/\/\/[#@] sourceMappingURL=(\S+)\s*$/gm)].at(-1)?.[1];
  }

  /** @param {RunOptions} [options] */
  runInThisContext(options) {
    return this.#run(MAIN, options);
  }

  /**
   * @param {object} contextifiedObject
   * @param {RunOptions} [options]
   */
  runInContext(contextifiedObject, options) {
    return this.#run(contextOf(contextifiedObject, 'contextifiedObject'), options);
  }

  /**
   * @param {object | symbol} [contextObject]
   * @param {RunOptions & NewContextOptions} [options]
   */
  runInNewContext(contextObject, options) {
    const { contextName, contextOrigin, contextCodeGeneration, microtaskMode } = options ?? {};
    const settings = { name: contextName, origin: contextOrigin, codeGeneration: contextCodeGeneration, microtaskMode };
    return this.runInContext(createContext(contextObject, settings), options);
  }

  createCachedData() {
    return emptyCache();
  }

  /**
   * @param {Context} context
   * @param {RunOptions} [options]
   */
  #run(context, options = {}) {
    validateObject(options, 'options');
    const { timeout, displayErrors = true, breakOnSigint = false } = options;
    if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
    validateBoolean(displayErrors, 'options.displayErrors');
    validateBoolean(breakOnSigint, 'options.breakOnSigint');

    const { filename, line, column } = this.#place;
    context.importers.set(filename, this.#importer);
    /** @type {unknown} */
    let result;
    const run = () => {
      result = runtimeOf(context).evaluateScript(filename, this.#code, line, column);
      if (context.hasOwnQueue) runOwnJobs(context.realm);
    };
    if (timeout === undefined) run();
    else if (!callWithin(timeout, run)) {
      throw codedError(Error, 'ERR_SCRIPT_EXECUTION_TIMEOUT', `Script execution timed out after ${timeout}ms`);
    }
    return result;
  }
}

/** @typedef {(SourceOptions & RunOptions & NewContextOptions) | string} AllOptions */

/** @param {string} code @param {SourceOptions | string} [options] */
function createScript(code, options) {
  return new Script(code, options);
}

/** @param {string} code @param {object} contextifiedObject @param {AllOptions} [options] */
function runInContext(code, contextifiedObject, options = {}) {
  contextOf(contextifiedObject, 'contextifiedObject');
  return new Script(code, options).runInContext(contextifiedObject, toOptions(options));
}

/** @param {string} code @param {object | symbol} [contextObject] @param {AllOptions} [options] */
function runInNewContext(code, contextObject, options = {}) {
  return new Script(code, options).runInNewContext(contextObject, toOptions(options));
}

/** @param {string} code @param {AllOptions} [options] */
function runInThisContext(code, options = {}) {
  return new Script(code, options).runInThisContext(toOptions(options));
}

/**
 * @param {string} code
 * @param {string[]} [params]
 * @param {SourceOptions & { parsingContext?: object, contextExtensions?: object[] }} [options]
 * @returns {Function}
 */
function compileFunction(code, params = [], options = {}) {
  validateString(code, 'code');
  validateArray(params, 'params');
  params.forEach((each, index) => validateString(each, `params[${index}]`));
  const { filename, line, column } = placeOf(options, '');
  const { parsingContext, contextExtensions = [] } = options;
  const context = parsingContext === undefined ? MAIN : contextOf(parsingContext, 'options.parsingContext', 'Context');
  validateArray(contextExtensions, 'options.contextExtensions');
  contextExtensions.forEach((each, index) => validateObject(each, `options.contextExtensions[${index}]`));

  context.importers.set(filename, options.importModuleDynamically);
  const compile = runtimeOf(context).compileFunction;
  // Parsed alone first, so that a stray brace is an error and cannot close the function around it.
  let compiled = compile(filename, code, params, line, column);
  if (contextExtensions.length > 0) {
    const scopes = contextExtensions.map((_, index) => `with (this[${index}]) `).join('');
    compiled = compile(filename, `${scopes}return function (${params}) {${code}\n}`, [], line).call(contextExtensions);
  }
  describeCache(compiled, options);
  return compiled;
}

module.exports = {
  Script,
  createContext,
  createScript,
  runInContext,
  runInNewContext,
  runInThisContext,
  isContext,
  compileFunction,
  ...absentFunctions('vm', ['measureMemory']),
  constants,
};
