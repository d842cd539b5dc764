'use strict';

// `process` is an emitter, so this file is in every heap. Whatever is rarely needed lives in events/.

const { apply } = require('#web/intrinsics.js');

/** @import { EventName, Listener, ListenerList, ListenerTable, EventEmitter as Emitter } from './events/types.js' */

// The descriptions show when an emitter is logged.
const capturesRejections = Symbol('kCapture');
/** True when a subclass laid out `_events` in advance: its keys then keep their places. */
const keepsSlots = Symbol('shapeMode');
const errorMonitor = Symbol('events.errorMonitor');

let defaultMaxListeners = 10;

const validate = () => require('./internal/validate.js');
const targets = () => require('./events/targets.js');

/**
 * @this {Emitter}
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  statics.init.call(this, options);
}

/** @param {Emitter} emitter @returns {ListenerTable} */
function resetTable(emitter) {
  const table = (emitter._events = Object.create(null));
  emitter._eventsCount = 0;
  return table;
}

/**
 * Packages read `_events`, so it has Node's shape: a lone listener is stored bare. A list is only ever appended to; any
 * other change replaces it, so that an `emit` in progress is not affected.
 * @param {Emitter} emitter @param {EventName} name @returns {ListenerList}
 */
function listOf(emitter, name) {
  const entry = emitter._events?.[name];
  return typeof entry === 'function' ? [entry] : (entry ?? []);
}

/** @param {Emitter} emitter @param {EventName} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  if (typeof listener !== 'function') validate().validateFunction(listener, 'listener');
  if (emitter._events?.newListener !== undefined) emitter.emit('newListener', name, listener.listener ?? listener);
  const table = emitter._events ?? resetTable(emitter);
  if (table[name] === undefined) {
    table[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  let list = listOf(emitter, name);
  if (first) list = keepWarned(list, [listener, ...list]);
  else list.push(listener);
  table[name] = list;

  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    require('./events/errors.js').warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

/** @param {ListenerList} old @param {ListenerList} replacement */
function keepWarned(old, replacement) {
  if (old.warned) replacement.warned = true;
  return replacement;
}

/** @param {Emitter} emitter @param {EventName} name @param {Listener} listener @returns {Listener} */
function onceWrapper(emitter, name, listener) {
  if (typeof listener !== 'function') validate().validateFunction(listener, 'listener');
  // A nested emit can reach the wrapper again through the outer emit's list.
  let used = false;
  /** @param {unknown[]} args */
  function wrapper(...args) {
    if (used) return undefined;
    used = true;
    emitter.removeListener(name, wrapper);
    return apply(listener, emitter, args);
  }
  wrapper.listener = listener;
  return wrapper;
}

/** @param {Emitter} emitter @param {ListenerTable} table @param {EventName} name */
function dropEntry(emitter, table, name) {
  emitter._eventsCount--;
  if (emitter[keepsSlots]) table[name] = undefined;
  else if (emitter._eventsCount === 0) resetTable(emitter);
  else delete table[name];
}

/** @param {Emitter} emitter @param {any} result Of a listener. @param {EventName} name @param {unknown[]} args */
function capture(emitter, result, name, args) {
  if (emitter[capturesRejections])
    require('./events/errors.js').captureRejection(emitter, capturesRejections, result, name, args);
}

const methods = {
  /** @this {Emitter} @param {number} limit @returns {Emitter} */
  setMaxListeners(limit) {
    validate().validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },

  /** @this {Emitter} @returns {number} */
  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },

  /** @this {Emitter} @param {EventName} name @param {unknown[]} args @returns {boolean} */
  emit(name, ...args) {
    const table = this._events;
    if (name === 'error') {
      if (table?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (table?.error === undefined) throw require('./events/errors.js').unhandledError(args[0]);
    }
    const entry = table?.[name];
    if (entry === undefined) return false;
    if (typeof entry === 'function') {
      const result = apply(entry, this, args);
      if (result != null) capture(this, result, name, args);
      return true;
    }
    for (let i = 0, count = entry.length; i < count; i++) {
      const result = apply(entry[i], this, args);
      if (result != null) capture(this, result, name, args);
    }
    return true;
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} listener @returns {Emitter} */
  addListener(name, listener) {
    return add(this, name, listener, false);
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} listener @returns {Emitter} */
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} listener @returns {Emitter} */
  once(name, listener) {
    this.on(name, onceWrapper(this, name, listener));
    return this;
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} listener @returns {Emitter} */
  prependOnceListener(name, listener) {
    this.prependListener(name, onceWrapper(this, name, listener));
    return this;
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} listener @returns {Emitter} */
  removeListener(name, listener) {
    if (typeof listener !== 'function') validate().validateFunction(listener, 'listener');
    const table = this._events;
    const entry = table?.[name];
    if (entry == null || table === undefined) return this;
    const list = typeof entry === 'function' ? [entry] : entry;
    let index = list.length - 1;
    while (index >= 0 && list[index] !== listener && list[index].listener !== listener) index--;
    if (index < 0) return this;

    const wasLone = list.length === 1;
    if (wasLone) dropEntry(this, table, name);
    else table[name] = list.length === 2 ? list[1 - index] : keepWarned(list, list.toSpliced(index, 1));
    if (table.removeListener !== undefined) {
      this.emit('removeListener', name, (wasLone && list[0].listener) || listener);
    }
    return this;
  },

  /** @this {Emitter} @param {EventName} name @returns {Emitter} */
  removeAllListeners(name) {
    const table = this._events;
    if (table === undefined) return this;
    const hasRemoveListener = table.removeListener !== undefined;
    if (arguments.length === 0) {
      if (hasRemoveListener) {
        // The 'removeListener' listeners go last, so that they are called for all the others.
        for (const key of Reflect.ownKeys(table)) if (key !== 'removeListener') this.removeAllListeners(key);
        this.removeAllListeners('removeListener');
      }
      resetTable(this);
      this[keepsSlots] = false;
    } else if (hasRemoveListener) {
      for (const listener of listOf(this, name).toReversed()) this.removeListener(name, listener);
    } else {
      this[keepsSlots] = false;
      if (table[name] !== undefined) dropEntry(this, table, name);
    }
    return this;
  },

  /** @this {Emitter} @param {EventName} name @returns {Listener[]} */
  listeners(name) {
    return listOf(this, name).map((listener) => listener.listener ?? listener);
  },

  /** @this {Emitter} @param {EventName} name @returns {Listener[]} */
  rawListeners(name) {
    return listOf(this, name).slice();
  },

  /** @this {Emitter} @param {EventName} name @param {Listener} [listener] @returns {number} */
  listenerCount(name, listener) {
    const entry = this._events?.[name];
    if (listener == null) return typeof entry === 'function' ? 1 : (entry?.length ?? 0);
    return listOf(this, name).filter((each) => each === listener || each.listener === listener).length;
  },

  /** @this {Emitter} @returns {EventName[]} */
  eventNames() {
    const table = this._events;
    return table === undefined ? [] : Reflect.ownKeys(table).filter((name) => table[name] !== undefined);
  },
};

const prototype = Object.assign(
  EventEmitter.prototype,
  { _events: undefined, _eventsCount: 0, _maxListeners: undefined },
  methods,
  { on: methods.addListener, off: methods.removeListener },
);
Object.defineProperty(prototype, capturesRejections, { value: false, writable: true });

const statics = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  usingDomains: false,

  /** @this {Emitter} @param {{ captureRejections?: boolean }} [options] */
  init(options) {
    // With `Child.prototype = new EventEmitter()` every child would share the prototype's table.
    const hasOwnTable = this._events !== undefined && this._events !== Object.getPrototypeOf(this)?._events;
    if (!hasOwnTable) resetTable(this);
    this[keepsSlots] = hasOwnTable;
    this._maxListeners ||= undefined;
    const capture = options?.captureRejections;
    if (capture) validate().validateBoolean(capture, 'options.captureRejections');
    this[capturesRejections] = capture || prototype[capturesRejections];
  },

  /** @param {number} [limit] @param {object[]} emitters */
  setMaxListeners(limit = defaultMaxListeners, ...emitters) {
    validate().validateNumber(limit, 'setMaxListeners', 0);
    if (emitters.length === 0) defaultMaxListeners = limit;
    for (const target of emitters) targets().setMaxListeners(target, limit);
  },

  /** @param {import('./events/types.js').Target} target */
  getMaxListeners: (target) => targets().getMaxListeners(target, defaultMaxListeners),
  /** @type {typeof import('./events/targets.js').getEventListeners} */
  getEventListeners: (target, name) => targets().getEventListeners(target, name),
  /** @type {typeof import('./events/targets.js').listenerCount} */
  listenerCount: (target, name) => targets().listenerCount(target, name),
  /** @type {typeof import('./events/targets.js').addAbortListener} */
  addAbortListener: (signal, listener) => targets().addAbortListener(signal, listener),
  /** @type {typeof import('./events/promises.js').once} */
  once: (target, name, options) => require('./events/promises.js').once(target, name, options),
  /** @type {typeof import('./events/promises.js').on} */
  on: (target, name, options) => require('./events/promises.js').on(target, name, options),
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[capturesRejections],
    set(capture) {
      validate().validateBoolean(capture, 'EventEmitter.captureRejections');
      prototype[capturesRejections] = capture;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      validate().validateNumber(limit, 'defaultMaxListeners', 0);
      defaultMaxListeners = limit;
    },
  },
});

const loadAsyncResource = () => require('./events/async-resource.js').defineAsyncResource(module.exports);
require('#web/globals.js').defineLazy(EventEmitter, 'EventEmitterAsyncResource', loadAsyncResource, true);

module.exports = /** @type {typeof Emitter} */ (/** @type {unknown} */ (EventEmitter));
