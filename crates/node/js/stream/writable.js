'use strict';

const { Buffer } = require('../buffer.js');
const { unknownEncoding } = require('../buffer/encodings.js');
const { Stream, adoptMethods, defineClass, initialize, lifecycleMembers } = require('./base.js');
const errors = require('./errors.js');
const { Lifecycle } = require('./lifecycle.js');
const { WritableState } = require('./writable-state.js');
const { LIFECYCLE } = require('./state.js');

/** @import * as types from './types.js' */

const WRITE_EVENTS = ['prefinish', 'finish', 'drain'];

/** @this {types.Duplex} @param {types.Options} [options] @returns {unknown} */
function Writable(options) {
  if (!(/** @type {unknown} */ (this) instanceof Writable)) return Reflect.construct(Writable, [options]);
  // Old code makes a duplex by calling both constructors.
  const lifecycle = Object.hasOwn(this, '_readableState')
    ? this._readableState[LIFECYCLE]
    : new Lifecycle(this, options);
  /** @type {WritableState} */
  this._writableState = new WritableState(this, lifecycle, options);
  adoptMethods(this, options, ['write', 'writev', 'final']);
  initialize(this, options, WRITE_EVENTS);
}

/** @type {ThisType<types.Writable> & Partial<types.Writable>} Duplex has these too. */
const writingMembers = {
  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors.notImplemented('_write');
    this._writev([/** @type {types.WriteRequest} */ ({ chunk, encoding })], callback);
  },

  _writev: /** @type {never} */ (null),

  write(chunk, encoding, callback) {
    const state = this._writableState;
    return (
      (typeof encoding === 'function' ? state.write(chunk, null, encoding) : state.write(chunk, encoding, callback)) ===
      true
    );
  },

  end(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof chunk === 'function') state.end(null, null, chunk);
    else if (typeof encoding === 'function') state.end(chunk, null, encoding);
    else state.end(chunk, encoding, callback);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    this._writableState.uncork();
  },

  setDefaultEncoding(label) {
    const encoding = typeof label === 'string' ? label.toLowerCase() : label;
    if (!Buffer.isEncoding(encoding)) throw unknownEncoding(encoding);
    this._writableState.defaultEncoding = encoding === 'utf-8' ? 'utf8' : encoding;
    return this;
  },

  // Accessors tolerate a missing state, since tools read them on prototypes.

  get writable() {
    const state = this._writableState;
    if (!state || state.writable === false) return false;
    return !state.ending && !state.ended && !state[LIFECYCLE].destroyed && !state[LIFECYCLE].errored;
  },

  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },

  get writableBuffer() {
    return this._writableState?.getBuffer();
  },

  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },

  get writableEnded() {
    return this._writableState?.ending ?? false;
  },

  get writableFinished() {
    return this._writableState?.finished ?? false;
  },

  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },

  get writableLength() {
    return this._writableState?.length;
  },

  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.ending && !state[LIFECYCLE].destroyed;
  },

  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

/** @type {ThisType<types.Writable> & Record<string, unknown>} As in Node, Duplex has neither. */
const writeOnlyMembers = {
  pipe() {
    this._writableState[LIFECYCLE].fail(errors.notReadable());
  },

  get writableAborted() {
    return this._writableState?.writable !== false && !this.writableFinished && Boolean(this.destroyed || this.errored);
  },
};

Writable.WritableState = WritableState;
// A duplex inherits from Readable alone, and yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {types.AnyStream | undefined} value */
  value(value) {
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    return this === Writable && value?._writableState instanceof WritableState;
  },
});

module.exports = {
  Writable: /** @type {typeof types.Writable} */ (
    defineClass(Writable, Stream, lifecycleMembers, writingMembers, writeOnlyMembers)
  ),
  WRITE_EVENTS,
  writingMembers,
};
