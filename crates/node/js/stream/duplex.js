'use strict';

const { adoptMethods, defineClass, initialize } = require('./base.js');
const { Lifecycle } = require('./lifecycle.js');
const { ReadableState } = require('./readable-state.js');
const { READ_EVENTS, Readable } = require('./readable.js');
const { WRITE_EVENTS, writingMembers } = require('./writable.js');
const { WritableState } = require('./writable-state.js');

/** @import * as types from './types.js' */

/** @this {types.Duplex} @param {types.Options} [options] @returns {unknown} */
function Duplex(options) {
  if (!(/** @type {unknown} */ (this) instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  const lifecycle = new Lifecycle(this, options);
  /** @type {ReadableState} */
  const input = new ReadableState(this, lifecycle, options, 'readable');
  /** @type {WritableState} */
  const output = new WritableState(this, lifecycle, options, 'writable');
  this._readableState = input;
  this._writableState = output;
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(input, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false)
    Object.assign(output, { writable: false, ending: true, ended: true, finished: true });
  adoptMethods(this, options, ['read', 'write', 'writev', 'final']);
  initialize(this, options, [...WRITE_EVENTS, ...READ_EVENTS]);
}

module.exports = { Duplex: /** @type {typeof types.Duplex} */ (defineClass(Duplex, Readable, writingMembers)) };
