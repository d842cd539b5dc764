'use strict';
// The ids of async resources, the stack of those that are running, and the hooks that hear of them.

const { apply } = require('#web/intrinsics.js');
const { placeOf } = require('#web/runtime.native');
const { die, exitAfterError, hooks: lifecycle, status } = require('../process/lifecycle.js');

/** @typedef {'init' | 'before' | 'after' | 'destroy' | 'promiseResolve'} Kind */
/** @typedef {Partial<Record<Kind, Function>>} Callbacks */

/** The main script has id 1. */
let lastId = 1;
/** The enabled hooks. @type {Map<object, Callbacks>} */
const hooks = new Map();
/** Their callbacks. A list is replaced and never changed, since a hook may enable another. @type {Record<Kind, Function[]>} */
const listeners = { init: [], before: [], after: [], destroy: [], promiseResolve: [] };
/** @type {Resource[]} */
const stack = [];
/** @type {number[]} */
const destroyed = [];
/** @type {FinalizationRegistry<Resource> | undefined} */
let registry;

/** As in Node, a hook that throws ends the process whatever listens. @param {Kind} kind @param {unknown[]} args */
function emit(kind, ...args) {
  try {
    for (const listener of listeners[kind]) apply(listener, undefined, args);
  } catch (error) {
    exitAfterError();
    die(error, placeOf(error), 1);
  }
}

/** @param {Kind} kind */
const isHeard = (kind) => listeners[kind].length > 0;

function emitDestroyed() {
  for (let id; (id = destroyed.shift());) emit('destroy', id);
}

class Resource {
  /** True while a callback of our own is kept. That gets the id 0, of which no hook hears. */
  static isSuspended = false;
  /** @type {unknown} The context data for its callback. */
  context;
  #isDestroyed = false;

  /** @param {number} [triggerId] @param {number} [id] */
  constructor(triggerId = running().id, id = ++lastId) {
    this.id = id;
    this.triggerId = triggerId;
    /** @type {object | undefined} What `executionAsyncResource` gives. */
    this.object = undefined;
  }

  /** @param {string} type @param {object} object */
  init(type, object) {
    if (isHeard('init')) emit('init', this.id, type, this.triggerId, object);
    return this;
  }

  /** @param {object | undefined} object */
  enter(object = this.object) {
    this.object = object;
    stack.push(this);
    lifecycle.afterHandled = leaveAll;
    if (isHeard('before') && this.id > 0) emit('before', this.id);
  }

  leave() {
    if (stack.at(-1) !== this) return;
    if (isHeard('after') && this.id > 0) emit('after', this.id);
    stack.pop();
  }

  destroy() {
    if (this.#isDestroyed || this.id === 0 || !isHeard('destroy')) return;
    this.#isDestroyed = true;
    if (destroyed.push(this.id) > 1) return;
    lifecycle.emitDestroyed = emitDestroyed;
    const timers = require('../timers.native');
    Resource.isSuspended = true;
    timers.setImmediateReferenced(timers.setImmediate(emitDestroyed), false);
    Resource.isSuspended = false;
  }

  /** @param {object} object */
  destroyWith(object) {
    if (!isHeard('destroy')) return;
    // The registry holds its value strongly, so that must not lead to the object.
    (registry ??= new FinalizationRegistry((copy) => copy.destroy())).register(object, new Resource(0, this.id), this);
  }

  destroyNow() {
    registry?.unregister(this);
    this.destroy();
  }
}

const [MAIN_SCRIPT, NOTHING] = [new Resource(0, 1), new Resource(0, 0)];
MAIN_SCRIPT.object = NOTHING.object = {};

const running = () => stack.at(-1) ?? (status.isInMainScript ? MAIN_SCRIPT : NOTHING);

function leaveAll() {
  while (stack.length > 0) running().leave();
}

/** @param {object} hook @param {Callbacks | undefined} callbacks None disables it. @returns {Callbacks[]} All that are enabled. */
function setHook(hook, callbacks) {
  if (callbacks) hooks.set(hook, callbacks);
  else hooks.delete(hook);
  for (const kind of /** @type {Kind[]} */ (Object.keys(listeners)))
    listeners[kind] = [...hooks].flatMap(([each, own]) => own[kind]?.bind(each) ?? []);
  return [...hooks.values()];
}

module.exports = { Resource, emit, isHeard, running, setHook, stack };
