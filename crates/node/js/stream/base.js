'use strict';

// `Stream`, and what the classes built on it share. They are plain functions, because packages inherit from them with
// `Readable.call(this, options)`.

const EventEmitter = require('../events.js');
const errors = require('./errors.js');
const { Lifecycle } = require('./lifecycle.js');

/** @import * as types from './types.js' */

/**
 * Methods are enumerable, for packages that mix them in, and accessors are not.
 * @param {Function} Class @param {Function} Parent @param {object[]} memberSets A later one overrides an earlier one.
 * @returns {unknown}
 */
function defineClass(Class, Parent, ...memberSets) {
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
  for (const members of memberSets) {
    for (const key of Reflect.ownKeys(members)) {
      const descriptor = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(members, key));
      descriptor.enumerable = Object.hasOwn(descriptor, 'value');
      Object.defineProperty(Class.prototype, key, descriptor);
    }
  }
  return Object.setPrototypeOf(Class, Parent);
}

/** @this {types.Stream} @param {types.Options} [options] */
function Stream(options) {
  Reflect.apply(EventEmitter, this, [options]);
}

/** @type {ThisType<types.Stream> & Partial<types.Stream>} */
const streamMembers = {
  pipe(destination, options) {
    require('./legacy.js').pipeLegacy(this, destination, options?.end !== false);
    return destination;
  },
};

/**
 * Turns options such as `read` into the methods that a subclass would have defined.
 * @param {types.Stream} stream @param {types.Options | undefined} options @param {(keyof types.Options)[]} names
 */
function adoptMethods(stream, options, names) {
  for (const name of names) if (typeof options?.[name] === 'function') Reflect.set(stream, `_${name}`, options[name]);
}

/**
 * The last part of every constructor, once the readable or writable state exists.
 * @param {types.Readable | types.Writable} stream @param {types.Options | undefined} options
 * @param {string[]} eventNames Laid out in advance, which fixes the order of `eventNames()`.
 */
function initialize(stream, options, eventNames) {
  if (stream._events == null) {
    /** @type {Record<string, undefined>} */
    const table = (stream._events = { close: undefined, error: undefined });
    for (let i = 0; i < eventNames.length; i++) table[eventNames[i]] = undefined;
  }
  if (options?.destroy || options?.construct) adoptMethods(stream, options, ['destroy', 'construct']);
  if (options?.signal) require('./finished.js').addAbortSignal(options.signal, stream);
  Reflect.apply(Stream, stream, [options]);
  if (typeof stream._construct === 'function') Lifecycle.of(stream)?.construct();
}

/** @type {ThisType<types.Duplex> & Partial<types.Duplex>} */
const lifecycleMembers = {
  destroy(error, callback) {
    Lifecycle.of(this)?.destroy(error, callback);
    return this;
  },

  _destroy(error, callback) {
    callback(error);
  },

  _undestroy() {
    Lifecycle.of(this)?.undestroy();
  },

  get destroyed() {
    return Lifecycle.of(this)?.destroyed ?? false;
  },

  set destroyed(value) {
    const lifecycle = Lifecycle.of(this);
    if (lifecycle) lifecycle.destroyed = Boolean(value);
  },

  get closed() {
    return Lifecycle.of(this)?.closed ?? false;
  },

  get errored() {
    return Lifecycle.of(this)?.errored ?? null;
  },

  /** @param {types.Failure} error */
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },

  async [Symbol.asyncDispose]() {
    const isDone = this._readableState ? this.readableEnded : this.writableFinished;
    const ownError = this.destroyed || isDone ? null : errors.aborted();
    if (!this.destroyed) this.destroy(ownError);
    /** A write-only stream ignores any AbortError, and others only their own. @param {types.Failure} error */
    const isExpected = (error) => (this._readableState ? error === ownError : error.name === 'AbortError');
    await new Promise((resolve, reject) => {
      require('./finished.js').finished(this, (error) => (error && !isExpected(error) ? reject(error) : resolve(null)));
    });
  },
};

module.exports = {
  Stream: /** @type {typeof types.Stream} */ (defineClass(Stream, EventEmitter, streamMembers)),
  adoptMethods,
  defineClass,
  initialize,
  lifecycleMembers,
};
