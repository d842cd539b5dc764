'use strict';

const { Buffer } = require('../buffer.js');
const { codedError } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateBoolean, validateFunction } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Writable } = require('../stream/writable.js');
const { FileStreamState, attach, fileMembers, toStreamOptions } = require('./file-stream.js');

/** @import { Callback } from '../stream/types.js' */
/** @import { FileStream } from './types.js' */

/** @this {FileStream} @param {unknown} path @param {unknown} given @returns {unknown} */
function WriteStream(path, given) {
  if (!(/** @type {unknown} */ (this) instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const options = toStreamOptions(given);
  const calls = attach(this, path, options, 'w');
  validateFunction(calls.write ?? calls.writev, 'options.fs.write');
  if (calls.writev) validateFunction(calls.writev, 'options.fs.writev');
  else Object.assign(this, { _writev: undefined });
  this.flush = options.flush ?? false;
  validateBoolean(this.flush, 'options.flush');
  if (this.flush) validateFunction(calls.fsync, 'options.fs.fsync');
  this.bytesWritten = 0;
  Reflect.apply(Writable, this, [{ ...options, decodeStrings: true, autoDestroy: options.autoClose ?? true }]);
  if (options.encoding) this.setDefaultEncoding(options.encoding);
}

/** @param {FileStream} stream @param {Uint8Array[]} chunks @param {Callback} callback */
function writeChunks(stream, chunks, callback) {
  const state = FileStreamState.of(stream);
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const onWritten = state.transfer((error, /** @type {number} */ count) => {
    if (error?.code === 'EAGAIN') return writeChunks(stream, chunks, callback);
    if (error) return callback(error);
    if (stream.destroyed)
      return callback(codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'));
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    // Only a replacement for `fs.write` ever stops short.
    if (count < size) writeChunks(stream, [Buffer.concat(chunks).subarray(count)], callback);
    else callback();
  });
  if (chunks.length === 1 && state.calls.write) state.calls.write(stream.fd, chunks[0], 0, size, stream.pos, onWritten);
  else state.calls.writev(stream.fd, chunks, stream.pos, onWritten);
}

/** @type {ThisType<FileStream> & Partial<FileStream>} */
const members = {
  _write(chunk, _encoding, callback) {
    writeChunks(this, [chunk], callback);
  },

  _writev(requests, callback) {
    writeChunks(
      this,
      requests.map(({ chunk }) => chunk),
      callback,
    );
  },

  close(callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
};

module.exports = { WriteStream: defineClass(WriteStream, Writable, fileMembers, members) };
