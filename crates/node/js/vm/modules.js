'use strict';
// The classes that `node:vm` has under `--experimental-vm-modules`. As in Node, each `await` here is a microtask that a
// program can count.

const { promiseReject, promiseResolve, promiseThen } = require('#web/intrinsics.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { validateArray, validateFunction, validateObject, validateString } = require('../internal/validate.js');
const { MAIN, contextOf, runtimeOf, timeoutOf } = require('./context.js');
const { namespaces, notAModule, registerImporter } = require('./importers.js');
const { ModuleRecord, linkFailure } = require('./module-record.js');
const { emptyCache, placeOf } = require('./source.js');

/**
 * @typedef {{ context?: object, identifier?: string }} ModuleOptions
 * @typedef {(specifier: string, referrer: Module, extra: object) => any} Linker
 */

const allOf = Promise.all.bind(Promise);

/** @type {WeakMap<object, ModuleRecord>} */
const records = new WeakMap();
/** How many modules of each context have been given a name by us. @type {WeakMap<object, number>} */
const unnamed = new WeakMap();
let hasWarned = false;

/** @param {string} demand */
const wrongStatus = (demand) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status ${demand}`);

/** @param {object} module */
function recordOf(module) {
  const record = records.get(module);
  if (record === undefined) throw codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Module');
  return record;
}

/** @param {object} module */
function unlinkedRecordOf(module) {
  const record = recordOf(module);
  if (record.status !== 'unlinked') throw wrongStatus('must be unlinked');
  return record;
}

/** @param {ModuleRecord} importer @param {object} given */
function dependencyOf(importer, given) {
  const record = records.get(given);
  if (record === undefined) throw notAModule();
  if (record.context === importer.context) return record;
  throw codedError(Error, 'ERR_VM_MODULE_DIFFERENT_CONTEXT', 'Linked modules must use the same context');
}

/**
 * Asks the linker for each dependency of `module`, and of those that are unlinked in turn.
 * @param {Module} module
 * @param {Linker} linker
 */
async function linkGraph(module, linker) {
  const record = recordOf(module);
  record.isLinking = true;
  const answers = record.requests.map(({ specifier, attributes }) =>
    promiseThen(promiseResolve(linker(specifier, module, { attributes, assert: attributes })), async (given) => {
      const dependency = dependencyOf(record, given);
      if (dependency.status === 'errored') {
        throw linkFailure(`request for '${specifier}' resolved to an errored module`, { cause: dependency.error });
      }
      if (dependency.status === 'unlinked') await linkGraph(given, linker);
      return dependency;
    }),
  );
  try {
    record.dependencies = await allOf(answers);
  } catch (error) {
    record.linkError = [error];
    throw error;
  } finally {
    record.isLinking = false;
  }
}

class Module {
  #context;

  /**
   * @param {ModuleOptions} options
   * @param {(identifier: string, context: import('./context.js').Context) => ModuleRecord} createRecord
   */
  constructor(options, createRecord) {
    if (!hasWarned) {
      hasWarned = true;
      const message = 'VM Modules is an experimental feature and might change at any time';
      require('../internal/warnings.js').emitWarning(message, 'ExperimentalWarning');
    }
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    let { identifier } = options;
    const object = (this.#context = options.context);
    if (object !== undefined) validateObject(object, 'context');
    const context = object === undefined ? MAIN : contextOf(object, 'options.context');
    if (identifier === undefined) {
      const number = unnamed.get(context) ?? 0;
      unnamed.set(context, number + 1);
      identifier = `vm:module(${number})`;
    }
    validateString(identifier, 'options.identifier');
    const record = createRecord(identifier, context);
    records.set(this, record);
    namespaces.set(this, () => {
      if (record.status === 'errored') throw record.error;
      return this.namespace;
    });
  }

  get identifier() {
    return recordOf(this).identifier;
  }

  get context() {
    recordOf(this);
    return this.#context;
  }

  get namespace() {
    const { engine, module, engineStatus } = recordOf(this);
    if (engineStatus === 'unlinked') throw wrongStatus('must not be unlinked or linking');
    return engine.namespace(module);
  }

  get status() {
    return recordOf(this).status;
  }

  get error() {
    const record = recordOf(this);
    if (record.status !== 'errored') throw wrongStatus('must be errored');
    return record.error;
  }

  /**
   * @param {Linker} linker
   * @returns {Promise<void> | void}
   */
  link(linker) {
    return link(this, linker);
  }

  /** @param {import('./context.js').RunOptions} [options] */
  evaluate(options = {}) {
    try {
      const record = recordOf(this);
      const timeout = timeoutOf(options);
      if (['linked', 'evaluated', 'errored'].includes(record.engineStatus)) return record.evaluate(timeout);
      throw wrongStatus('must be one of linked, evaluated, or errored');
    } catch (error) {
      return promiseReject(error);
    }
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { status, identifier, context } = this;
    const view = Object.setPrototypeOf({ status, identifier, context }, Object.getPrototypeOf(this));
    return require('#web/inspect.js').inspect(view, { ...options, customInspect: false });
  }
}

/** @param {Module} module @param {Linker} linker */
async function link(module, linker) {
  const { status } = recordOf(module);
  validateFunction(linker, 'linker');
  if (status === 'linked') throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
  const record = unlinkedRecordOf(module);
  await linkGraph(module, linker);
  record.instantiate();
}

class SourceTextModule extends Module {
  #requests;
  #specifiers;

  /**
   * @param {string} sourceText
   * @param {ModuleOptions & import('./source.js').SourceOptions & { initializeImportMeta?: Function }} [options]
   */
  constructor(sourceText, options = {}) {
    validateString(sourceText, 'sourceText');
    const { line, column } = placeOf(options, '');
    const { initializeImportMeta, importModuleDynamically } = options;
    if (initializeImportMeta !== undefined) validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    if (importModuleDynamically !== undefined) {
      validateFunction(importModuleDynamically, 'options.importModuleDynamically');
    }
    const referrer = registerImporter(importModuleDynamically, () => this);
    super(options, (identifier, context) => {
      const compile = () => runtimeOf(context).compileModule(identifier, sourceText, line, column, referrer);
      return new ModuleRecord(identifier, context, compile);
    });
    const { engine, module, requests } = recordOf(this);
    if (initializeImportMeta) engine.setMetaInitializer(module, (meta) => initializeImportMeta(meta, this));
    const describe = (/** @type {typeof requests[number]} */ { specifier, attributes }) =>
      Object.freeze({
        __proto__: null,
        specifier,
        attributes: Object.freeze(Object.setPrototypeOf(attributes, null)),
        phase: 'evaluation',
      });
    this.#requests = Object.freeze(requests.map(describe));
    this.#specifiers = Object.freeze(requests.map(({ specifier }) => specifier));
  }

  get moduleRequests() {
    return this.#requests;
  }

  get dependencySpecifiers() {
    return this.#specifiers;
  }

  /** @param {Module[]} modules One for each request, in the same order. */
  linkRequests(modules) {
    const record = unlinkedRecordOf(this);
    validateArray(modules, 'modules');
    if (modules.length !== record.requests.length) {
      const message = `Expected ${record.requests.length} modules, got ${modules.length}`;
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
    }
    record.dependencies = Array.from(modules, (module) => dependencyOf(record, module));
  }

  instantiate() {
    unlinkedRecordOf(this).instantiate();
  }

  hasTopLevelAwait() {
    const { engine, module } = recordOf(this);
    return engine.hasTopLevelAwait(module);
  }

  hasAsyncGraph() {
    const record = recordOf(this);
    if (record.engineStatus === 'unlinked') throw wrongStatus('must be instantiated');
    return record.graph().some(({ engine, module }) => engine.hasTopLevelAwait(module));
  }

  createCachedData() {
    if (['unlinked', 'linking', 'linked'].includes(this.status)) return emptyCache();
    const message = 'Cached data cannot be created for a module which has been evaluated';
    throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', message);
  }
}

class SyntheticModule extends Module {
  #names;

  /**
   * @param {string[]} exportNames
   * @param {(this: SyntheticModule) => unknown} evaluateCallback
   * @param {ModuleOptions} [options]
   */
  constructor(exportNames, evaluateCallback, options = {}) {
    if (!Array.isArray(exportNames) || exportNames.some((name) => typeof name !== 'string')) {
      throw invalidArgType('exportNames', 'Array of unique strings', exportNames);
    }
    const names = new Set(exportNames);
    if (names.size < exportNames.length) {
      const repeated = exportNames.find((name, index) => exportNames.includes(name, index + 1));
      throw invalidArgValue(`exportNames.${repeated}`, repeated, 'is duplicated');
    }
    validateFunction(evaluateCallback, 'evaluateCallback');
    validateObject(options, 'options');
    const evaluate = () => void evaluateCallback.call(this);
    super(
      options,
      (identifier, context) =>
        new ModuleRecord(identifier, context, (engine) => engine.createSynthetic(identifier, [...names], evaluate)),
    );
    this.#names = names;
    Object.assign(recordOf(this), { dependencies: [] }).instantiate();
  }

  /** It is linked from the start. */
  link() {
    recordOf(this);
  }

  /** @param {string} name @param {unknown} value */
  setExport(name, value) {
    const { engine, module } = recordOf(this);
    validateString(name, 'name');
    if (!this.#names.has(name)) throw new ReferenceError(`Export '${name}' is not defined in module`);
    engine.setExport(module, name, value);
  }
}

module.exports = { Module, SourceTextModule, SyntheticModule };
