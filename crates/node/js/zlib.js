'use strict';
// `node:zlib`.

const { Buffer } = require('./buffer.js');
const { asBuffer, errors, isAnyArrayBuffer } = require('./buffer/bytes.js');
const { validateFunction, validateInteger } = require('./internal/validate.js');
const { absentModule } = require('./modules/absent.js');
const { defineClass } = require('./stream/base.js');
const native = require('./zlib.native');
const { codes, constants } = require('./zlib/constants.js');
const { Zlib, codec, convertNow } = require('./zlib/stream.js');

/** @import { Kind, Options } from './zlib/codec.js' */
/** @import { ZlibStream } from './zlib/stream.js' */

/** @type {Record<string, Kind>} */
const KINDS = {
  Deflate: { compresses: true, format: 'zlib' },
  Inflate: { compresses: false, format: 'zlib' },
  Gzip: { compresses: true, format: 'gzip' },
  Gunzip: { compresses: false, format: 'gzip' },
  DeflateRaw: { compresses: true, format: 'raw' },
  InflateRaw: { compresses: false, format: 'raw' },
  Unzip: { compresses: false, format: 'either' },
  BrotliCompress: { compresses: true, format: 'brotli' },
  BrotliDecompress: { compresses: false, format: 'brotli' },
  ZstdCompress: { compresses: true, format: 'zstd' },
  ZstdDecompress: { compresses: false, format: 'zstd' },
};

/** @param {unknown} input */
const viewIfBuffer = (input) => (isAnyArrayBuffer(input) ? new Uint8Array(input) : input);

/** @param {ZlibStream} engine @param {unknown} input @param {(buffer: Uint8Array) => unknown} shape */
function convertSync(engine, input, shape) {
  const bytes = typeof input === 'string' ? Buffer.from(input) : viewIfBuffer(input);
  try {
    if (ArrayBuffer.isView(bytes)) return shape(convertNow(engine[codec], bytes, engine[codec].finishFlush));
    throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], input);
  } finally {
    engine._destroy(null, () => {});
  }
}

/** @param {ZlibStream} engine @param {unknown} input @param {(buffer: Uint8Array) => unknown} shape @param {Function} callback */
function convert(engine, input, shape, callback) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  let length = 0;
  /** @param {Error} error */
  function fail(error) {
    engine.removeListener('end', succeed).destroy();
    callback(error);
  }
  function succeed() {
    engine.destroy();
    callback(null, shape(Buffer.concat(pieces)));
  }
  engine.on('data', (piece) => {
    pieces.push(piece);
    const excess = engine[codec].excess((length += piece.length));
    if (excess) fail(excess);
  });
  engine.on('error', fail).on('end', succeed).end(viewIfBuffer(input));
}

/** The class, its factory, and its two functions for whole buffers. @param {string} name @param {Kind} kind */
function family(name, kind) {
  /** @this {ZlibStream} @param {Options} [options] @returns {unknown} */
  function Class(options) {
    if (!(/** @type {unknown} */ (this) instanceof Class)) return create(options);
    Reflect.apply(Zlib, this, [kind, options ?? {}]);
  }
  defineClass(Object.defineProperty(Class, 'name', { value: name }), Zlib);

  /** @param {Options} [options] @returns {ZlibStream} */
  function create(options) {
    return Reflect.construct(Class, [options]);
  }
  /** @param {ZlibStream} engine @param {Options} [options] @returns {(buffer: Uint8Array) => unknown} */
  const shapeFor = (engine, options) => (buffer) => (options?.info ? { buffer, engine } : buffer);
  const verb = name[0].toLowerCase() + name.slice(1);
  return {
    [name]: Class,
    [`create${name}`]: create,
    /** @param {unknown} input @param {any} options @param {Function} [callback] */
    [verb](input, options, callback) {
      if (typeof options === 'function') [options, callback] = [undefined, options];
      validateFunction(callback, 'callback');
      const engine = create(options);
      convert(engine, input, shapeFor(engine, options), /** @type {Function} */ (callback));
    },
    /** @param {unknown} input @param {Options} [options] */
    [`${verb}Sync`](input, options) {
      const engine = create(options);
      return convertSync(engine, input, shapeFor(engine, options));
    },
  };
}

/** @param {unknown} data */
function crc32(data, value = 0) {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  if (!ArrayBuffer.isView(bytes))
    throw errors().invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  validateInteger(value, 'value', 0, 2 ** 32 - 1);
  return native.crc32(value, asBuffer(bytes));
}

const families = Object.entries(KINDS).map(([name, kind]) => family(name, kind));
const zlib = Object.assign(absentModule('zlib'), ...families, { crc32 });
for (const [name, value] of Object.entries({ constants, codes })) {
  Object.defineProperty(zlib, name, { value, writable: false, configurable: false });
}
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });
}

module.exports = zlib;
