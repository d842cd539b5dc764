'use strict';
// What stands behind a `vm.Module`: the engine's module, and how far its linking has come.

const { promiseThen, withResolvers } = require('#web/intrinsics.js');
const { requireIn, runOwnJobs } = require('#web/realms.native');
const { codedError } = require('../internal/errors.js');
const { limitTime } = require('./context.js');

/** @typedef {typeof import('#web/modules.native')} Engine */

/** @param {string} message @param {object} [details] */
const linkFailure = (message, details) =>
  Object.assign(codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message), details);

class ModuleRecord {
  /** One for each request, once they have been given. @type {ModuleRecord[] | undefined} */
  dependencies;
  /** While `link` waits for its linker. */
  isLinking = false;
  /** Holds what made `link` fail, which may be any value. @type {[unknown] | undefined} */
  linkError;

  /**
   * @param {string} identifier
   * @param {import('./context.js').Context} context
   * @param {(engine: Engine) => import('#web/modules.native').Module} create
   */
  constructor(identifier, context, create) {
    this.identifier = identifier;
    this.context = context;
    /** @type {Engine} */
    this.engine = requireIn(context.realm, 'web/modules.native');
    this.module = create(this.engine);
    this.requests = this.engine.requests(this.module);
  }

  /** To V8, a module that waits in a top-level `await` counts as evaluated. */
  get engineStatus() {
    const status = this.engine.status(this.module);
    return status === 'evaluating-async' ? 'evaluated' : status;
  }

  get status() {
    if (this.linkError) return 'errored';
    return this.isLinking ? 'linking' : this.engineStatus;
  }

  get error() {
    return this.linkError ? this.linkError[0] : this.engine.error(this.module);
  }

  /**
   * This module and all that it leads to.
   * @param {(record: ModuleRecord) => boolean} [isFollowed]
   */
  graph(isFollowed = () => true) {
    /** @type {Set<ModuleRecord>} */
    const graph = new Set([this]);
    for (const { dependencies = [] } of graph) for (const each of dependencies.filter(isFollowed)) graph.add(each);
    return [...graph];
  }

  /** The engine is given dependencies only now, since until then the program may replace them. */
  instantiate() {
    if (this.dependencies === undefined) throw linkFailure('module is not linked');
    const graph = this.graph((record) => record.engineStatus === 'unlinked');
    const unlinked = graph.find((record) => record.dependencies === undefined && record.requests.length > 0);
    if (unlinked) {
      const [{ specifier }] = unlinked.requests;
      throw linkFailure(
        `request for '${specifier}' can not be resolved on module '${unlinked.identifier}' that is not linked`,
      );
    }
    for (const { engine, module, dependencies = [] } of graph) {
      engine.link(
        module,
        dependencies.map((each) => each.module),
      );
    }
    try {
      this.engine.instantiate(this.module);
    } catch (error) {
      explainMissingExport(error, graph);
      throw error;
    }
  }

  /** @param {number | undefined} timeout */
  evaluate(timeout) {
    const { realm, hasOwnQueue } = this.context;
    return limitTime(timeout, () => {
      const evaluation = this.engine.evaluate(this.module);
      if (!hasOwnQueue) return evaluation;
      // Nothing would run the jobs that a caller's `await` put in the context's own queue.
      const { promise, resolve, reject } = withResolvers();
      promiseThen(evaluation, resolve, reject);
      runOwnJobs(realm);
      return promise;
    });
  }
}

/**
 * The engine names the module that lacks an export, cut short if need be. V8 names the specifier that asked for it.
 * @param {Error} error
 * @param {ModuleRecord[]} graph
 */
function explainMissingExport(error, graph) {
  const [, name, start] = /^Could not find export '(.*)' in module '(.*)'$/.exec(error.message) ?? [];
  for (const { requests, dependencies = [] } of graph) {
    const request = requests.find(
      ({ names }, index) => names?.includes(name) && dependencies[index].identifier.startsWith(start),
    );
    if (request === undefined) continue;
    error.message = `The requested module '${request.specifier}' does not provide an export named '${name}'`;
    return;
  }
}

module.exports = { ModuleRecord, linkFailure };
