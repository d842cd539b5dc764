'use strict';

// A transform passes backpressure on: while its readable side is full, it delays the callback of the last write.

const { nextTick } = require('../ticks.native');
const { adoptMethods, defineClass } = require('./base.js');
const { Duplex } = require('./duplex.js');
const errors = require('./errors.js');

/** @import * as types from './types.js' */

const pendingCallback = Symbol('pendingCallback');

/** @this {types.Transform} @param {types.Options} [options] @returns {unknown} */
function Transform(options) {
  if (!(/** @type {unknown} */ (this) instanceof Transform)) return Reflect.construct(Transform, [options]);
  if (options && (options.highWaterMark ?? options.readableHighWaterMark) === 0) {
    // With a readable high-water mark of 0, the writable one defaults to 0 too.
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Reflect.apply(Duplex, this, [options]);
  // Output is pushed by writes, not from within `_read`.
  this._readableState.sync = false;
  adoptMethods(this, options, ['transform', 'flush']);
  this.on('prefinish', flushAfterOwnFinal);
}

/** A `_final` of the program's replaces ours, but the output must end all the same. @this {types.Transform} */
function flushAfterOwnFinal() {
  if (this._final !== members._final) flushAndEnd(this, (error) => error && this.destroy(error));
}

/** @param {types.Transform} stream @param {types.Callback} callback */
function flushAndEnd(stream, callback) {
  /** @type {types.TransformCallback} */
  function onFlushed(error, output) {
    if (error) return callback(error);
    if (output != null) stream.push(output);
    stream.push(null);
    callback();
  }
  if (typeof stream._flush === 'function' && !stream.destroyed) stream._flush(onFlushed);
  else onFlushed();
}

/** @type {ThisType<types.Transform> & Partial<types.Transform>} */
const members = {
  _transform() {
    throw errors.notImplemented('_transform');
  },

  _write(chunk, encoding, callback) {
    const state = this._readableState;
    const lengthBefore = state.length;
    this._transform(chunk, encoding, (error, output) => {
      if (error) return callback(error);
      if (output != null) this.push(output);
      const filledUp = state.length !== lengthBefore && state.length >= state.highWaterMark;
      if (state.ended) nextTick(callback);
      else if (filledUp && !this._writableState.ended) this[pendingCallback] = callback;
      else callback();
    });
  },

  _read() {
    const answer = this[pendingCallback];
    this[pendingCallback] = undefined;
    answer?.();
  },

  _final(callback = (error) => error && this.destroy(error)) {
    flushAndEnd(this, callback);
  },
};

/** @this {types.PassThrough} @param {types.Options} [options] @returns {unknown} */
function PassThrough(options) {
  if (!(/** @type {unknown} */ (this) instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Reflect.apply(Transform, this, [options]);
}

/** @type {Partial<types.PassThrough>} */
const passThroughMembers = {
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
};

module.exports = {
  Transform: /** @type {typeof types.Transform} */ (defineClass(Transform, Duplex, members)),
  PassThrough: /** @type {typeof types.PassThrough} */ (defineClass(PassThrough, Transform, passThroughMembers)),
};
