'use strict';
// Converts a serialized value to and from the message that a native port carries. Shared memory is not copied.

const { kindOf } = require('./values.native');

/**
 * @import { Serialized } from './structured-clone.js'
 * @typedef {[json: string, buffers: (Uint8Array<ArrayBuffer> | ArrayBuffer)[], ports: number[]]} Message
 */

/**
 * @param {Serialized} serialized
 * @returns {Message}
 */
function pack({ tokens, buffers, ports }) {
  return [
    JSON.stringify(tokens),
    buffers.map((buffer) => (kindOf(buffer) === 'ArrayBuffer' ? new Uint8Array(buffer) : buffer)),
    ports,
  ];
}

/**
 * @param {Message} message
 * @returns {Serialized}
 */
function unpack([json, buffers, ports]) {
  return {
    tokens: JSON.parse(json),
    buffers: buffers.map((bytes) => (ArrayBuffer.isView(bytes) ? bytes.buffer : bytes)),
    ports,
  };
}

module.exports = { pack, unpack };
