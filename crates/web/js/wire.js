'use strict';
// Between a serialized value and what a native port carries.

/**
 * @import { Serialized } from './structured-clone.js'
 * @typedef {[json: string, buffers: Uint8Array<ArrayBuffer>[], ports: number[]]} Message
 */

/**
 * @param {Serialized} serialized
 * @returns {Message}
 */
function pack({ tokens, buffers, ports }) {
  return [JSON.stringify(tokens), buffers.map((buffer) => new Uint8Array(buffer)), ports];
}

/**
 * @param {Message} message
 * @returns {Serialized}
 */
function unpack([json, buffers, ports]) {
  return { tokens: JSON.parse(json), buffers: buffers.map((bytes) => bytes.buffer), ports };
}

module.exports = { pack, unpack };
