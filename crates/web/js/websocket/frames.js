'use strict';
// The frames of a WebSocket (RFC 6455, section 5), as a client writes and reads them. It does no I/O.

const { fillRandom } = require('../runtime.native');
const { masked } = require('../websocket.native');

/** @typedef {{ opcode: number, payload: Uint8Array, isCompressed: boolean }} Message A control frame, or a whole message. */

const OPCODES = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };
const [FINAL, COMPRESSED, MASKED] = [0x80, 0x40, 0x80];
const LONGEST_CONTROL_FRAME = 125;

/** @param {Uint8Array[]} parts */
function join(parts) {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** @param {number} opcode @param {Uint8Array} payload */
function writeFrame(opcode, payload) {
  const [{ length }, key] = [payload, new Uint8Array(4)];
  fillRandom(key);
  const [code, ...extension] =
    length < 126
      ? [length]
      : length < 2 ** 16
        ? [126, length >> 8, length]
        : [127, 0, 0, 0, 0, length >> 24, length >> 16, length >> 8, length];
  return join([Uint8Array.of(FINAL | opcode, MASKED | code, ...extension), key, masked(payload, key)]);
}

class FrameReader {
  /** Whether `permessage-deflate` was agreed. */
  allowsCompression = false;
  /** @type {Uint8Array[]} */
  #chunks = [];
  #size = 0;
  /** No frame can be whole with fewer bytes. */
  #needed = 2;
  /** @type {{ opcode: number, isCompressed: boolean, parts: Uint8Array[] } | undefined} */
  #unfinished;

  /** @param {Uint8Array} chunk */
  push(chunk) {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
  }

  /** Gives nothing if more bytes are needed, and the reason if the server has broken the protocol. @returns {Message | string | undefined} */
  next() {
    while (this.#size >= this.#needed) {
      const bytes = join(this.#chunks);
      this.#chunks = [bytes];
      const problem = this.#check(bytes[0], bytes[1]);
      if (problem) return problem;
      const start = bytes[1] < 126 ? 2 : bytes[1] === 126 ? 4 : 10;
      const length = start === 2 ? bytes[1] : bytes.subarray(2, start).reduce((sum, byte) => sum * 256 + byte, 0);
      if (length >= 2 ** 31) return 'Received payload length > 2^31 bytes.';
      this.#needed = bytes.length < start ? start : start + length;
      if (bytes.length < this.#needed) break;
      const [opcode, payload] = [bytes[0] & 0xf, bytes.subarray(start, start + length)];
      this.#size -= start + length;
      [this.#chunks, this.#needed] = [this.#size > 0 ? [bytes.subarray(start + length)] : [], 2];
      if (opcode >= OPCODES.close) return { opcode, payload, isCompressed: false };
      const { parts, ...message } = (this.#unfinished ??= {
        opcode,
        isCompressed: (bytes[0] & COMPRESSED) !== 0,
        parts: [],
      });
      parts.push(payload);
      if (!(bytes[0] & FINAL)) continue;
      this.#unfinished = undefined;
      return { ...message, payload: join(parts) };
    }
    return undefined;
  }

  /** @param {number} first @param {number} second */
  #check(first, second) {
    const opcode = first & 0xf;
    if (!Object.values(OPCODES).includes(opcode)) return 'Invalid opcode received';
    if (second & MASKED) return 'Frame cannot be masked';
    if (first & COMPRESSED && !this.allowsCompression) return 'Expected RSV1 to be clear.';
    if (first & 0x30) return 'RSV1, RSV2, RSV3 must be clear';
    if (opcode >= OPCODES.close)
      return (!(first & FINAL) || second > LONGEST_CONTROL_FRAME) && 'Control frame either too large or fragmented';
    if (opcode === OPCODES.continuation) return !this.#unfinished && 'Unexpected continuation frame';
    return this.#unfinished && 'Expected continuation frame';
  }
}

/** Whether a close frame may carry the code. @param {number} code */
const isCloseCode = (code) =>
  (code >= 1000 && code <= 1014 && ![1004, 1005, 1006].includes(code)) || (code >= 3000 && code <= 4999);

module.exports = { FrameReader, OPCODES, isCloseCode, writeFrame };
