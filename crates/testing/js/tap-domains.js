'use strict';
// tap blames an uncaught error on a test through the package async-hook-domain. That needs of `node:async_hooks` only
// to know which `AsyncResource` the running code descends from, and the engine's context tells that.

const PACKAGE = '/async-hook-domain/';
const MAIN_SCRIPT = 1;

/** Gives that package alone its two functions. For other code they stay missing, since they would be inexact. */
function serveDomains() {
  const hooks = /** @type {any} */ (require('#node/async_hooks.js'));
  const storage = new hooks.AsyncLocalStorage();
  const currentId = () => storage.getStore() ?? MAIN_SCRIPT;
  const { runInAsyncScope } = hooks.AsyncResource.prototype;
  /** @param {Function} callback @param {unknown} thisArg @param {...unknown} given */
  hooks.AsyncResource.prototype.runInAsyncScope = function (callback, thisArg, ...given) {
    if (this.constructor.name !== 'TapWrap') return runInAsyncScope.call(this, callback, thisArg, ...given);
    // A new domain takes as its parent that of the scope in which its resource was made.
    return runInAsyncScope.call(this, () => {
      if (!known.has(this)) listeners.forEach(({ init }) => init(this.asyncId(), 'tap', currentId(), this));
      known.add(this);
      return storage.run(this.asyncId(), Reflect.apply, callback, thisArg, given);
    });
  };
  /** @type {Set<{ init: Function }>} */
  const listeners = new Set();
  const known = new WeakSet();
  /** @param {{ init: Function }} listener */
  const createHook = (listener) => ({
    enable: () => listeners.add(listener),
    disable: () => listeners.delete(listener),
  });

  for (const [name, forPackage] of Object.entries({ createHook, executionAsyncId: currentId })) {
    const missing = hooks[name];
    hooks[name] = (/** @type {any} */ given) => (callerFile().includes(PACKAGE) ? forPackage : missing)(given);
  }
}

function callerFile() {
  const { getCallSites } = /** @type {any} */ (require('#node/util.js'));
  return getCallSites(1, { sourceMap: false })[0]?.scriptName ?? '';
}

module.exports = { serveDomains };
