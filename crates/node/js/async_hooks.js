'use strict';
// The engine carries one value, the context, from whoever schedules a callback or a continuation to where it runs. Here
// it maps each AsyncLocalStorage to its store. Entering a store makes a new map, so what is scheduled keeps the old one.

const { apply } = require('#web/intrinsics.js');
const { getContextData, setContextData } = require('#web/runtime.native');
const { Resource, running } = require('./async_hooks/resources.js');
const { validateFunction, validateObject, validateString } = require('./internal/validate.js');

/** @typedef {Map<AsyncLocalStorage, unknown> | undefined} Stores */

const currentStores = () => /** @type {Stores} */ (getContextData());

const tracking = () => require('./async_hooks/tracking.js');

function runningResource() {
  tracking().startTracking();
  return running();
}

class AsyncResource {
  #stores = currentStores();
  #resource;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number, requireManualDestroy?: boolean }} [options]
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const { triggerAsyncId, requireManualDestroy } =
      typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (triggerAsyncId !== undefined && !(Number.isSafeInteger(triggerAsyncId) && triggerAsyncId >= -1)) {
      const { codedError } = require('./internal/errors.js');
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${triggerAsyncId}`);
    }
    this.#resource = new Resource(triggerAsyncId);
    this.#resource.init(type, this);
    if (!requireManualDestroy) this.#resource.destroyWith(this);
  }

  /**
   * @param {Function} callback
   * @param {unknown} [thisArg]
   * @param {...unknown} args
   */
  runInAsyncScope(callback, thisArg, ...args) {
    const outer = getContextData();
    setContextData(this.#stores);
    this.#resource.enter(this);
    try {
      return apply(callback, thisArg, args);
    } finally {
      this.#resource.leave();
      setContextData(outer);
    }
  }

  /**
   * @param {Function} callback
   * @param {unknown} [thisArg]
   */
  bind(callback, thisArg) {
    validateFunction(callback, 'fn');
    const run = this.runInAsyncScope.bind(this, callback);
    /**
     * @this {unknown}
     * @param {...unknown} args
     */
    function bound(...args) {
      return run(thisArg === undefined ? this : thisArg, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  emitDestroy() {
    this.#resource.destroyNow();
    return this;
  }

  asyncId() {
    return this.#resource.id;
  }

  triggerAsyncId() {
    return this.#resource.triggerId;
  }

  /**
   * @param {Function} callback
   * @param {string} [type]
   * @param {unknown} [thisArg]
   */
  static bind(callback, type, thisArg) {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, thisArg);
  }
}

/** Holds a store until it is disposed of, for `using`. */
class RunScope {
  /** @type {AsyncLocalStorage | undefined} */
  #storage;
  #outerStore;

  /**
   * @param {AsyncLocalStorage} storage
   * @param {unknown} store
   */
  constructor(storage, store) {
    this.#storage = storage;
    this.#outerStore = storage.getStore();
    storage.enterWith(store);
  }

  dispose() {
    this.#storage?.enterWith(this.#outerStore);
    this.#storage = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

class AsyncLocalStorage {
  #defaultStore;
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultStore = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const stores = currentStores();
    return stores?.has(this) ? stores.get(this) : this.#defaultStore;
  }

  /** @param {unknown} store */
  enterWith(store) {
    setContextData(new Map(currentStores()).set(this, store));
  }

  /**
   * Only this storage is put back afterwards: what the callback enters in another one stays.
   * @param {unknown} store
   * @param {Function} callback
   * @param {...unknown} args
   */
  run(store, callback, ...args) {
    const scope = Object.is(store, this.getStore()) ? undefined : new RunScope(this, store);
    try {
      return apply(callback, null, args);
    } finally {
      scope?.dispose();
    }
  }

  /**
   * @param {Function} callback
   * @param {...unknown} args
   */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {unknown} store */
  withScope(store) {
    return new RunScope(this, store);
  }

  /** Changes the map in place, so that callbacks already scheduled under it lose the store too. */
  disable() {
    currentStores()?.delete(this);
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callback(...args),
    );
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  /** @param {Record<string, unknown>} callbacks */
  createHook: (callbacks) => new (tracking().AsyncHook)(callbacks),
  executionAsyncId: () => runningResource().id,
  executionAsyncResource: () => (runningResource().object ??= {}),
  triggerAsyncId: () => runningResource().triggerId,
};
