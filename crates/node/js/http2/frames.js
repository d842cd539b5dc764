'use strict';
// The layout of frames (RFC 9113, section 4).

const { Buffer } = require('../buffer.js');

/** @typedef {{ type: number, flags: number, id: number, payload: InstanceType<typeof Buffer> }} Frame */

const TYPES = {
  data: 0,
  headers: 1,
  priority: 2,
  reset: 3,
  settings: 4,
  pushPromise: 5,
  ping: 6,
  goaway: 7,
  windowUpdate: 8,
  continuation: 9,
  altsvc: 10,
  origin: 12,
};
const FLAGS = { endStream: 1, ack: 1, endHeaders: 4, padded: 8, priority: 32 };
const HEADER_SIZE = 9;
const PREFACE = 'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n';

/** @param {number} type @param {number} flags @param {number} id @param {number} length */
const frameHeader = (type, flags, id, length) =>
  Uint8Array.of(length >> 16, length >> 8, length, type, flags, id >> 24, id >> 16, id >> 8, id);

/** @param {number} number */
const word = (number) => Uint8Array.of(number >> 24, number >> 16, number >> 8, number);

/** The 31 bits of a stream's id or of an increment. @param {Uint8Array} bytes @param {number} at */
const readId = (bytes, at) => ((bytes[at] & 0x7f) << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];

/** A text with two bytes of length before it. @param {string} text */
const counted = (text) => Buffer.concat([Uint8Array.of(text.length >> 8, text.length), Buffer.from(text, 'latin1')]);

/** Gives nothing if the padding is longer than the frame. @param {Frame} frame */
function unpadded({ flags, payload }) {
  if (!(flags & FLAGS.padded)) return payload;
  return payload[0] < payload.length ? payload.subarray(1, payload.length - payload[0]) : undefined;
}

module.exports = { FLAGS, HEADER_SIZE, PREFACE, TYPES, counted, frameHeader, readId, unpadded, word };
