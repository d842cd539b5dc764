'use strict';

const { Buffer } = require('../buffer.js');
const { outOfRange } = require('../internal/errors.js');
const { validateFunction, validateInteger } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Readable } = require('../stream/readable.js');
const { FileStreamState, attach, fileMembers, toStreamOptions } = require('./file-stream.js');
const { LIFECYCLE } = require('../stream/state.js');

/** @import { FileStream } from './types.js' */

/** @this {FileStream} @param {unknown} path @param {unknown} given @returns {unknown} */
function ReadStream(path, given) {
  if (!(/** @type {unknown} */ (this) instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const options = toStreamOptions(given);
  validateFunction(attach(this, path, options, 'r').read, 'options.fs.read');
  const { start = 0, end = Infinity, highWaterMark = 64 * 1024, autoClose = true } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(this, { end, bytesRead: 0 });
  Reflect.apply(Readable, this, [{ ...options, highWaterMark, autoDestroy: autoClose }]);
}

/** @type {ThisType<FileStream> & Partial<FileStream>} */
const members = {
  _read(size) {
    const length = Math.min(size, Number(this.end) + 1 - (this.pos ?? this.bytesRead));
    if (length <= 0) return void this.push(null);
    const state = FileStreamState.of(this);
    const buffer = Buffer.allocUnsafeSlow(length);
    const onRead = state.transfer((error, /** @type {number} */ count) => {
      if (this.destroyed) return;
      if (error) return this._readableState[LIFECYCLE].fail(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A short chunk is copied, so that it does not hold on to the whole buffer.
      this.push(count === 0 ? null : count < length ? Buffer.from(buffer.subarray(0, count)) : buffer);
    });
    state.calls.read(this.fd, buffer, 0, length, this.pos, onRead);
  },

  close(callback) {
    if (typeof callback === 'function') require('../stream/finished.js').finished(this, callback);
    this.destroy();
  },
};

module.exports = { ReadStream: defineClass(ReadStream, Readable, fileMembers, members) };
