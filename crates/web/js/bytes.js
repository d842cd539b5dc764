'use strict';
// Web IDL's BufferSource: an ArrayBuffer or any view of one.

const { decodeUtf8 } = require('./encoding.native');
const { kindOf } = require('./values.native');

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView>} */
const VIEW_CLASSES = {
  BigInt64Array,
  BigUint64Array,
  DataView,
  Float16Array: require('./intrinsics.js').recent.Float16Array,
  Float32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Uint8Array,
  Uint8ClampedArray,
  Uint16Array,
  Uint32Array,
};

/**
 * @param {unknown} source
 * @returns {Uint8Array | undefined} a view of the same memory, or undefined if `source` is not a buffer source
 */
function viewBytes(source) {
  if (ArrayBuffer.isView(source)) {
    const { buffer } = source;
    if (/** @type {ArrayBuffer} */ (buffer).detached) return new Uint8Array();
    return new Uint8Array(buffer, source.byteOffset, source.byteLength);
  }
  if (typeof source !== 'object' || source === null) return undefined;
  const kind = kindOf(source);
  if (kind !== 'ArrayBuffer' && kind !== 'SharedArrayBuffer') return undefined;
  const buffer = /** @type {ArrayBuffer} */ (source);
  return buffer.detached ? new Uint8Array() : new Uint8Array(buffer);
}

/** @param {Uint8Array[]} chunks */
function concatBytes(chunks) {
  let length = 0;
  for (let i = 0; i < chunks.length; i++) length += chunks[i].length;
  const whole = new Uint8Array(length);
  for (let i = 0, offset = 0; i < chunks.length; i++) {
    whole.set(chunks[i], offset);
    offset += chunks[i].length;
  }
  return whole;
}

/** The forms in which a program reads a blob or a body. @satisfies {Record<string, (bytes: Uint8Array) => unknown>} */
const readAs = {
  text: (bytes) => decodeUtf8(bytes),
  json: (bytes) => JSON.parse(decodeUtf8(bytes)),
  bytes: (bytes) => bytes.slice(),
  arrayBuffer: (bytes) => bytes.slice().buffer,
};

module.exports = { VIEW_CLASSES, concatBytes, readAs, viewBytes };
