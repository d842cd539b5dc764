'use strict';
// What ReadStream and WriteStream share: opening the file, and closing it once no read or write is pending.

const { codedError, invalidArgType } = require('../internal/errors.js');
const { validateFunction, validateInteger } = require('../internal/validate.js');
const { Lifecycle } = require('../stream/lifecycle.js');
const { toFd, toOptions, toPath } = require('./arguments.js');

/** @import { Callback, Failure } from '../stream/types.js' */
/** @import { FileStream, StreamCalls, StreamOptions } from './types.js' */

const kState = Symbol('state');

class FileStreamState {
  /** The callbacks that wait for the pending read or write, if there is one. @type {Callback[] | undefined} */
  afterTransfer;

  /** @param {StreamCalls} calls */
  constructor(calls) {
    this.calls = calls;
  }

  /** @param {FileStream} stream @returns {FileStreamState} */
  static of(stream) {
    return Reflect.get(stream, kState);
  }

  /**
   * Marks a read or a write as pending.
   * @template {unknown[]} Results
   * @param {(error: Failure | null, ...results: Results) => void} callback
   * @returns {(error: Failure | null, ...results: Results) => void} Ends it, and calls `callback`.
   */
  transfer(callback) {
    const waiting = (this.afterTransfer = /** @type {Callback[]} */ ([]));
    return (error, ...results) => {
      this.afterTransfer = undefined;
      callback(error, ...results);
      for (const resume of waiting) resume(error);
    };
  }
}

/**
 * A copy, inherited options included.
 * @param {unknown} given
 * @returns {StreamOptions}
 */
function toStreamOptions(given) {
  const options = toOptions(given);
  const copy = {};
  for (const name in options) Reflect.set(copy, name, Reflect.get(options, name));
  return copy;
}

/** @param {FileStream} stream @param {StreamOptions} options @returns {StreamCalls} */
function adoptFile(stream, { fd, fs }) {
  if (typeof fd === 'number') {
    stream.fd = toFd(fd);
    return fs ?? /** @type {StreamCalls} */ (require('./index.js'));
  }
  const { FileHandle, streamCallsOf } = require('./file-handle.js');
  if (!(fd instanceof FileHandle)) throw invalidArgType('options.fd', ['number', 'FileHandle'], fd);
  if (fs) throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
  stream.fd = toFd(fd.fd);
  fd.on('close', () => stream.close());
  return streamCallsOf(fd);
}

/**
 * The first part of both constructors.
 * @param {FileStream} stream @param {unknown} path @param {StreamOptions} options @param {'r' | 'w'} defaultFlags
 * @returns {StreamCalls}
 */
function attach(stream, path, options, defaultFlags) {
  // Streams call the public module, since packages such as graceful-fs patch it.
  let calls = options.fs ?? /** @type {StreamCalls} */ (require('./index.js'));
  if (options.fd === undefined || options.fd === null) {
    validateFunction(calls.open, 'options.fs.open');
    stream.fd = null;
    const text = toPath(path);
    stream.path = path instanceof Uint8Array ? path : text;
    stream.flags = options.flags ?? defaultFlags;
    stream.mode = options.mode ?? 0o666;
  } else {
    calls = adoptFile(stream, options);
  }
  if (options.autoClose !== false) validateFunction(calls.close, 'options.fs.close');
  if (options.start !== undefined) validateInteger(options.start, 'start', 0);
  stream.start = stream.pos = options.start;
  Reflect.set(stream, kState, new FileStreamState(calls));
  return calls;
}

/**
 * Waits for a subclass's own `open`. An error is held back, to be emitted in the stream's usual way.
 * @param {FileStream} stream @param {Callback} callback
 */
function openBySubclass(stream, callback) {
  const { emit } = stream;
  stream.emit = (name, ...args) => {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      callback(name === 'error' ? /** @type {Failure} */ (args[0]) : undefined);
    }
    return name === 'error' || emit.call(stream, name, ...args);
  };
  stream.open?.();
}

/** @param {FileStream} stream @param {Failure | null | undefined} error @param {Callback} callback */
function closeFile(stream, error, callback) {
  const { fd } = stream;
  const { calls } = FileStreamState.of(stream);
  /** @type {Callback} */
  const close = (flushError) => {
    calls.close(fd, (/** @type {Failure | null} */ closeError) => callback(closeError || error || flushError));
    stream.fd = null;
  };
  if (!fd) callback(error);
  else if (stream.flush) calls.fsync(fd, close);
  else close();
}

/** @param {FileStream} stream */
function lifecycleOf(stream) {
  const lifecycle = Lifecycle.of(stream);
  if (!lifecycle) throw codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be a file stream');
  return lifecycle;
}

/** @type {ThisType<FileStream> & Partial<FileStream>} */
const fileMembers = {
  _construct(callback) {
    if (typeof this.fd === 'number') return callback();
    if (this.open) return openBySubclass(this, callback);
    FileStreamState.of(this).calls.open(
      this.path,
      this.flags,
      this.mode,
      (/** @type {Failure} */ error, /** @type {number} */ fd) => {
        if (error) return callback(error);
        this.fd = fd;
        callback();
        this.emit('open', fd);
        this.emit('ready');
      },
    );
  },

  _destroy(error, callback) {
    const { afterTransfer } = FileStreamState.of(this);
    if (afterTransfer) afterTransfer.push((transferError) => closeFile(this, error || transferError, callback));
    else closeFile(this, error, callback);
  },

  get pending() {
    return this.fd === null;
  },

  get autoClose() {
    return lifecycleOf(this).autoDestroy;
  },

  set autoClose(value) {
    lifecycleOf(this).autoDestroy = Boolean(value);
  },
};

module.exports = { FileStreamState, attach, fileMembers, toStreamOptions };
