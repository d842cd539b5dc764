'use strict';
// `node:stream/web`.

const {
  ReadableByteStreamController,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
} = require('#web/streams/byob.js');
const { ByteLengthQueuingStrategy, CountQueuingStrategy } = require('#web/streams/queuing.js');
const {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
} = require('#web/streams/readable.js');
const { TextDecoderStream, TextEncoderStream } = require('#web/streams/text.js');
const { TransformStream, TransformStreamDefaultController } = require('#web/streams/transform.js');
const {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} = require('#web/streams/writable.js');

/** The functions of `node:zlib` for each format. @type {Record<string, Record<string, string>>} */
const CODECS = {
  brotli: { compress: 'createBrotliCompress', decompress: 'createBrotliDecompress' },
  deflate: { compress: 'createDeflate', decompress: 'createInflate' },
  'deflate-raw': { compress: 'createDeflateRaw', decompress: 'createInflateRaw' },
  gzip: { compress: 'createGzip', decompress: 'createGunzip' },
};

/** @param {string} format @param {'compress' | 'decompress'} direction */
function codecPair(format, direction) {
  if (!Object.hasOwn(CODECS, format)) throw require('../internal/errors.js').invalidArgValue('format', format);
  return require('./adapters.js').Duplex.toWeb(Reflect.get(require('../zlib.js'), CODECS[format][direction])());
}

class CompressionStream {
  /** @param {string} format */
  constructor(format) {
    const { readable, writable } = codecPair(format, 'compress');
    Object.assign(this, { readable, writable });
  }
}

class DecompressionStream {
  /** @param {string} format */
  constructor(format) {
    const { readable, writable } = codecPair(format, 'decompress');
    Object.assign(this, { readable, writable });
  }
}

module.exports = {
  ByteLengthQueuingStrategy,
  CompressionStream,
  CountQueuingStrategy,
  DecompressionStream,
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TextDecoderStream,
  TextEncoderStream,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
};
