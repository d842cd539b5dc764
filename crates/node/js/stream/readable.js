'use strict';

const { validateObject } = require('../internal/validate.js');
const { Stream, adoptMethods, defineClass, initialize, lifecycleMembers } = require('./base.js');
const errors = require('./errors.js');
const { Lifecycle } = require('./lifecycle.js');
const { ReadableState } = require('./readable-state.js');
const { LIFECYCLE } = require('./state.js');

/** @import * as types from './types.js' */

const READ_EVENTS = ['data', 'end', 'readable'];

/** @this {types.Duplex} @param {types.Options} [options] @returns {unknown} */
function Readable(options) {
  if (!(/** @type {unknown} */ (this) instanceof Readable)) return Reflect.construct(Readable, [options]);
  // Old code makes a duplex by calling both constructors.
  const lifecycle = Object.hasOwn(this, '_writableState')
    ? this._writableState[LIFECYCLE]
    : new Lifecycle(this, options);
  /** @type {ReadableState} */
  this._readableState = new ReadableState(this, lifecycle, options);
  if (options?.read) adoptMethods(this, options, ['read']);
  initialize(this, options, READ_EVENTS);
}

const emitter = Stream.prototype;

/** @type {ThisType<types.Readable> & Partial<types.Readable>} */
const members = {
  _read() {
    throw errors.notImplemented('_read');
  },

  push(chunk, encoding) {
    return this._readableState.push(chunk, encoding);
  },

  unshift(chunk, encoding) {
    return this._readableState.unshift(chunk, encoding);
  },

  read(size) {
    return this._readableState.read(
      size === undefined ? NaN : Number.isInteger(size) ? size : Number.parseInt(`${size}`, 10),
    );
  },

  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },

  pause() {
    this._readableState.pause();
    return this;
  },

  resume() {
    this._readableState.resume();
    return this;
  },

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  on(name, listener) {
    emitter.on.call(this, name, listener);
    if (name === 'data') this._readableState.onDataListenerAdded();
    else if (name === 'readable') this._readableState.onReadableListenerAdded();
    return this;
  },

  removeListener(name, listener) {
    emitter.removeListener.call(this, name, listener);
    if (name === 'readable') this._readableState.onReadableListenerRemoved();
    else if (name === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
    return this;
  },

  removeAllListeners(...args) {
    emitter.removeAllListeners.apply(this, args);
    if (args[0] === 'readable' || args[0] === undefined) this._readableState.onReadableListenerRemoved();
    return this;
  },

  pipe(destination, options) {
    require('./pipe.js').pipe(this, destination, options?.end !== false);
    return destination;
  },

  unpipe(destination) {
    require('./pipe.js').unpipe(this, destination);
    return this;
  },

  wrap(legacy) {
    require('./legacy.js').feedFromLegacy(this, legacy);
    return this;
  },

  iterator(options) {
    if (options !== undefined) validateObject(options, 'options');
    return require('./iterator.js').iterate(this, options?.destroyOnReturn !== false);
  },

  [Symbol.asyncIterator]() {
    return require('./iterator.js').iterate(this, true);
  },

  // Accessors tolerate a missing state, since tools read them on prototypes.

  get readable() {
    const state = this._readableState;
    if (!state || state.readable === false) return false;
    return !state.endEmitted && !state[LIFECYCLE].destroyed && !state[LIFECYCLE].errorEmitted;
  },

  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },

  get readableFlowing() {
    return this._readableState?.flowing;
  },

  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },

  get readableAborted() {
    return this._readableState?.readable !== false && !this.readableEnded && Boolean(this.destroyed || this.errored);
  },

  get readableBuffer() {
    return this._readableState?.buffer;
  },

  get readableDidRead() {
    return this._readableState?.dataEmitted;
  },

  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },

  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },

  get readableHighWaterMark() {
    return this._readableState?.highWaterMark;
  },

  get readableLength() {
    return this._readableState?.length;
  },

  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
};

Object.assign(Readable, {
  ReadableState,
  /** @type {typeof types.Readable.from} */
  from: (source, options) => require('./from.js').readableFrom(source, options),
  /** @param {types.AnyStream} legacy @param {types.Options} [options] */
  wrap: (legacy, options) => require('./legacy.js').readableFromLegacy(legacy, options),
});

/** @type {Record<string, (this: types.Readable, ...args: any[]) => unknown>} */
const helpers = {
  compose(stage, options) {
    const composed = require('./compose.js').compose(this, stage);
    return options?.signal ? require('./finished.js').addAbortSignal(options.signal, composed) : composed;
  },
};
/** @param {string} name @param {(stream: types.Readable, args: any[]) => unknown} run */
function defineHelper(name, run) {
  const { method } = {
    /** @this {types.Readable} @param {unknown[]} args */
    method(...args) {
      return run(this, args);
    },
  };
  const length = name === 'reduce' ? 3 : /^(?:drop|take|every|some|toArray)$/.test(name) ? 1 : 2;
  helpers[name] = Object.defineProperties(method, { name: { value: name }, length: { value: length } });
}
for (const name of ['drop', 'filter', 'flatMap', 'map', 'take']) {
  defineHelper(name, (stream, args) =>
    require('./from.js').readableFrom(require('./helpers.js').transforming[name](stream, ...args)),
  );
}
for (const name of ['every', 'find', 'forEach', 'reduce', 'some', 'toArray']) {
  defineHelper(name, (stream, args) => require('./helpers.js').consuming[name](stream, ...args));
}

const aliases = { addListener: members.on, off: members.removeListener };

defineClass(Readable, Stream, lifecycleMembers, members, aliases);
for (const [name, value] of Object.entries(helpers))
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });

module.exports = {
  Readable: /** @type {typeof types.Readable} */ (/** @type {unknown} */ (Readable)),
  READ_EVENTS,
};
