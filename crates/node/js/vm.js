'use strict';
// node:vm

const { runOwnJobs } = require('#web/realms.native');
const { checkScript } = require('#web/runtime.native');
const { validateArray, validateBoolean, validateObject, validateString } = require('./internal/validate.js');
const { absentFunctions } = require('./modules/absent.js');
const {
  MAIN,
  constants,
  contextOf,
  createContext,
  isContext,
  limitTime,
  runtimeOf,
  timeoutOf,
} = require('./vm/context.js');
const { registerImporter } = require('./vm/importers.js');
const { describeCache, emptyCache, placeOf } = require('./vm/source.js');

/**
 * @typedef {import('./vm/context.js').Context} Context
 * @typedef {import('./vm/context.js').ContextOptions} ContextOptions
 * @typedef {import('./vm/context.js').RunOptions} RunOptions
 * @typedef {import('./vm/source.js').SourceOptions} SourceOptions
 *
 * @typedef {object} NewContextOptions
 * @property {string} [contextName]
 * @property {string} [contextOrigin]
 * @property {ContextOptions['codeGeneration']} [contextCodeGeneration]
 * @property {ContextOptions['microtaskMode']} [microtaskMode]
 */

/**
 * @template {object} T
 * @param {T | string} options A string is the file's name.
 */
const toOptions = (options) => /** @type {T} */ (typeof options === 'string' ? { filename: options } : options);

class Script {
  #code;
  #place;
  #referrer;

  /**
   * @param {string} code
   * @param {SourceOptions | string} [options]
   */
  constructor(code, options = {}) {
    this.#code = `${code}`;
    const settings = toOptions(options);
    const { filename, line, column } = (this.#place = placeOf(settings, 'evalmachine.<anonymous>'));
    this.#referrer = registerImporter(settings.importModuleDynamically, () => this);
    checkScript(filename, this.#code, line, column, this.#referrer);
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
    const timeout = timeoutOf(options);
    const { displayErrors = true } = options;
    validateBoolean(displayErrors, 'options.displayErrors');
    const { filename, line, column } = this.#place;
    return limitTime(timeout, () => {
      const result = runtimeOf(context).evaluateScript(filename, this.#code, line, column, this.#referrer);
      if (context.hasOwnQueue) runOwnJobs(context.realm);
      return result;
    });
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

  /** @type {number} */
  const referrer = registerImporter(options.importModuleDynamically, () => compiled);
  const compile = runtimeOf(context).compileFunction;
  // Parsed alone first, so that a stray brace is an error and cannot close the function around it.
  let compiled = compile(filename, code, params, line, column, referrer);
  if (contextExtensions.length > 0) {
    const scopes = contextExtensions.map((_, index) => `with (this[${index}]) `).join('');
    compiled = compile(filename, `${scopes}return function (${params}) {${code}\n}`, [], line, 1, referrer).call(
      contextExtensions,
    );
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
