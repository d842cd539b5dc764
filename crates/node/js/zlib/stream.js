'use strict';
// A zlib stream. Each write is a work request to the thread pool, and so is each further block of its output.

const { Buffer } = require('../buffer.js');
const { Bytes } = require('../buffer/bytes.js');
const { nextTick } = require('../ticks.native');
const { defineClass } = require('../stream/base.js');
const { Transform } = require('../stream/transform.js');
const native = require('../zlib.native');
const { Codec, numberOr } = require('./codec.js');
const { constants } = require('./constants.js');

/** @import { Callback, Transform as TransformStream } from '../stream/types.js' */
/** @typedef {TransformStream & { [codec]: Codec, [nextRequest]?: () => void, _handle: { close(): void } | null, flush: Function }} ZlibStream */

const { Z_BLOCK, Z_FINISH, Z_FULL_FLUSH, Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH } = constants;
const WEAKEST_FIRST = [Z_NO_FLUSH, Z_BLOCK, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH];

const codec = Symbol('codec');
/** The next work request, which waits until the output is read. */
const nextRequest = Symbol('nextRequest');
/** Marks an empty chunk that stands in the queue of writes for a flush. */
const flushKind = Symbol('flushKind');

/** @this {ZlibStream} @param {import('./codec.js').Kind} kind @param {import('./codec.js').Options} options */
function Zlib(kind, options) {
  this[codec] = new Codec(kind, options);
  Reflect.apply(Transform, this, [
    { autoDestroy: true, ...options, encoding: null, objectMode: false, writableObjectMode: false, flush: undefined },
  ]);
  this._handle = { close: () => this[codec].close() };
  const { level, strategy, chunkSize, flush, finishFlush, maxOutputLength } = this[codec];
  // Undocumented, but packages read them.
  Object.assign(this, { _chunkSize: chunkSize, _defaultFlushFlag: flush, _finishFlushFlag: finishFlush });
  Object.assign(this, {
    _defaultFullFlushFlag: this[codec].fullFlush,
    _info: options.info,
    _maxOutputLength: maxOutputLength,
  });
  Object.assign(this, { _level: level, _strategy: strategy });
}

/** @param {ZlibStream} stream @param {number} flush @param {Callback} callback */
function processChunk(stream, flush, callback) {
  stream[codec].advance(flush, (_, progress) => {
    if (stream.destroyed) return callback();
    const output = stream[codec].take(progress);
    if (output instanceof Error) return void stream.destroy(output);
    const hasRoom = output.length === 0 || stream.push(output);
    if (stream.destroyed) return callback();
    if (!stream[codec].hasMore) {
      if (stream[codec].hasJunk) stream.push(null);
      callback();
    } else if (hasRoom) {
      processChunk(stream, flush, callback);
    } else {
      stream[nextRequest] = () => processChunk(stream, flush, callback);
    }
  });
}

/** Makes all the output of `input` on the loop's thread. @param {Codec} converter @param {ArrayBufferView} input @param {number} flush */
function convertNow(converter, input, flush) {
  const pieces = [];
  let length = 0;
  converter.feed(input);
  do {
    const output = converter.take(converter.advance(flush));
    if (output instanceof Error) throw output;
    const excess = converter.excess((length += output.length));
    if (excess) throw excess;
    pieces.push(output);
  } while (converter.hasMore);
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

/** @type {ThisType<ZlibStream> & Record<string, unknown>} */
const members = {
  get bytesWritten() {
    return this[codec]?.consumed;
  },

  get _closed() {
    return !this._handle;
  },

  /** @param {Uint8Array & { [flushKind]?: number }} chunk @param {string} _encoding @param {Callback} callback */
  _transform(chunk, _encoding, callback) {
    if (!this._handle) return nextTick(callback);
    const flushes = [chunk[flushKind] ?? this[codec].flush];
    if (this.writableEnded && this.writableLength === chunk.byteLength) flushes.push(this[codec].finishFlush);
    this[codec].feed(chunk);
    processChunk(this, WEAKEST_FIRST.findLast((each) => flushes.includes(each)) ?? Z_NO_FLUSH, callback);
  },

  /** @param {number} size */
  _read(size) {
    const resume = this[nextRequest];
    this[nextRequest] = undefined;
    resume?.();
    Reflect.apply(Transform.prototype._read, this, [size]);
  },

  /** The last work request comes after `prefinish`, so `finish` does not wait for it. @param {Callback} callback */
  _final(callback) {
    callback();
  },

  /** @param {Callback} callback */
  _flush(callback) {
    this._transform(new Bytes(), '', callback);
  },

  /** @param {Error | null} error @param {Callback} callback */
  _destroy(error, callback) {
    this._handle?.close();
    this._handle = null;
    callback(error);
  },

  /** Undocumented, but `tar` and `pngjs` depend on it. @param {Uint8Array} chunk @param {number} flush @param {Callback} [callback] */
  _processChunk(chunk, flush, callback) {
    if (typeof callback !== 'function') return convertNow(this[codec], chunk, flush);
    this[codec].feed(chunk);
    return processChunk(this, flush, callback);
  },

  /** @param {number | (() => void)} [kind] @param {() => void} [callback] */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const marker = Object.assign(new Bytes(), {
      [flushKind]: numberOr(kind, 'kind', Z_NO_FLUSH, this[codec].lastFlush, this[codec].fullFlush),
    });
    if (!this.writableEnded) this.write(marker, '', callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  /** @param {number} level @param {number} strategy @param {() => void} callback */
  params(level, strategy, callback) {
    numberOr(level, 'level', -1, 9, -1);
    numberOr(strategy, 'strategy', 0, 4, 0);
    if (level === this[codec].level && strategy === this[codec].strategy) return nextTick(callback);
    this.flush(Z_SYNC_FLUSH, () => {
      if (this.destroyed) return;
      native.tune(this[codec].id, level ?? 0, strategy ?? 0);
      Object.assign(this[codec], { level, strategy });
      Object.assign(this, { _level: level, _strategy: strategy });
      callback?.();
    });
  },

  reset() {
    native.reset(this[codec].id);
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) require('../stream.js').finished(this, callback);
    this.destroy();
  },
};

defineClass(Zlib, Transform, members);

module.exports = { Zlib, codec, convertNow };
