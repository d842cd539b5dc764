'use strict';
// Web IDL's BufferSource: an ArrayBuffer or any view of one.

const { kindOf } = require('./values.native');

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
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

module.exports = { concatBytes, viewBytes };
