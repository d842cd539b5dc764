'use strict';
// Makes an async resource of each callback that the loop keeps and, while a hook is enabled, of each promise.

const { getContextData, setContextData } = require('#web/runtime.native');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { hooks: lifecycle } = require('../process/lifecycle.js');
const { Immediate } = require('../timers/immediate.js');
const { Timeout } = require('../timers/timeout.js');
const { listen } = require('./engine-hook.js');
const promiseHooks = require('./promise-hooks.js');
const { Resource, emit, isHeard, running, setHook, stack } = require('./resources.js');

const KINDS = /** @type {const} */ (['init', 'before', 'after', 'destroy', 'promiseResolve']);

/** Node's name for the resource, by the module of the native that keeps its callback. */
const TYPES = {
  '../ticks.native': 'TickObject',
  '../fs.native': 'FSREQCALLBACK',
  '../net.native': 'TCPWRAP',
  '../zlib.native': 'ZLIB',
  '../signals.native': 'SIGNALWRAP',
  '../worker/ports.native': 'MESSAGEPORT',
  '../worker/threads.native': 'WORKER',
};

/** @type {Map<unknown, string> | undefined} */
let typesByNative;
/** @type {WeakMap<object, InstanceType<typeof Resource>>} */
const ofPromises = new WeakMap();
/** @type {(() => void) | undefined} */
let stopWatchingPromises;

/** @param {unknown} callback @param {unknown} native */
function onCallbackKept(callback, native) {
  if (Resource.isSuspended) return new Resource(0, 0);
  const timer = callback instanceof Timeout ? 'Timeout' : callback instanceof Immediate ? 'Immediate' : undefined;
  const resource = new Resource();
  resource.context = getContextData();
  resource.object = timer ? Object(callback) : { callback };
  return resource.init(timer ?? typesByNative?.get(native) ?? 'NONE', Object(resource.object));
}

function onCallbackBefore() {
  const data = getContextData();
  // A callback from before the first use of ids gets one now.
  if (data instanceof Resource) setContextData(data.context);
  (data instanceof Resource ? data : new Resource(0)).enter();
}

/** A throw leaves the resource on the stack, for the listeners of `uncaughtException`. @param {string} type @param {Function} callback */
function inResource(type, callback) {
  const resource = new Resource();
  resource.init(type, (resource.object = { callback }));
  return (/** @type {unknown[]} */ ...args) => {
    resource.enter();
    callback(...args);
    resource.leave();
    resource.destroy();
  };
}

function startTracking() {
  if (typesByNative) return;
  const entries = Object.entries(TYPES).flatMap(([id, type]) => Object.values(require(id)).map((each) => [each, type]));
  typesByNative = new Map(/** @type {[unknown, string][]} */ (entries));
  typesByNative.set(require('../net.native').lookUp, 'GETADDRINFOREQWRAP');
  typesByNative.set(require('../timers.native').setImmediate, 'Immediate');
  lifecycle.inResource = inResource;
  const isInCallback = listen({
    callbackKept: onCallbackKept,
    callbackBefore: onCallbackBefore,
    callbackAfter: () => running().leave(),
    callbackReleased: (data) => data instanceof Resource && data.destroy(),
    microtaskQueued: (callback) => inResource('Microtask', callback),
  });
  if (isInCallback) stack.unshift(new Resource(0));
}

/** @param {Promise<unknown>} promise @param {number} [triggerId] */
function resourceOf(promise, triggerId) {
  let resource = ofPromises.get(promise);
  if (!resource) ofPromises.set(promise, (resource = new Resource(triggerId)));
  return resource;
}

function watchPromises() {
  const stop = promiseHooks.createHook({
    init: (promise, parent) =>
      resourceOf(promise, parent && resourceOf(parent).id)
        .init('PROMISE', promise)
        .destroyWith(promise),
    before: (promise) => resourceOf(promise).enter(promise),
    settled: (promise) => isHeard('promiseResolve') && emit('promiseResolve', resourceOf(promise).id),
  });
  const stopLeaving = promiseHooks.onAfter((promise) => {
    ofPromises.get(promise)?.leave();
    if (isStopped && stack.every(({ object }) => !(object instanceof Promise))) stopLeaving();
  });
  // The reaction that disables the last hook must still leave the stack.
  let isStopped = false;
  return () => {
    stop();
    isStopped = true;
  };
}

class AsyncHook {
  #callbacks;

  /** @param {Record<string, any>} given */
  constructor(given) {
    const { trackPromises = true } = given;
    this.#callbacks = { ...Object.fromEntries(KINDS.map((kind) => [kind, given[kind]])), trackPromises };
    for (const kind of KINDS) {
      if (given[kind] === undefined || typeof given[kind] === 'function') continue;
      throw codedError(TypeError, 'ERR_ASYNC_CALLBACK', `hook.${kind} must be a function`);
    }
    if (typeof trackPromises !== 'boolean') throw invalidArgType('trackPromises', 'boolean', trackPromises);
    if (!trackPromises && given.promiseResolve)
      throw invalidArgValue('trackPromises', false, 'must not be false when promiseResolve is enabled');
  }

  enable() {
    startTracking();
    return this.#set(this.#callbacks);
  }

  disable() {
    return this.#set(undefined);
  }

  /** @param {object | undefined} callbacks */
  #set(callbacks) {
    const wantsPromises = setHook(this, callbacks).some((each) => Reflect.get(each, 'trackPromises'));
    if (!wantsPromises) stopWatchingPromises?.();
    stopWatchingPromises = wantsPromises ? (stopWatchingPromises ?? watchPromises()) : undefined;
    return this;
  }
}

module.exports = { AsyncHook, startTracking };
