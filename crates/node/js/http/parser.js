'use strict';
// Turns the bytes of a connection into messages.

const { Buffer } = require('../buffer.js');
const { advance } = require('../http.native');

/** @import { StartLine } from '../http.native' */
/** @import { Bytes, ParserOptions } from './types.js' */

/**
 * @typedef {object} Receiver
 * @property {(start: StartLine, fields: string[]) => 'body' | 'bodiless' | 'upgrade'} onHead Says what follows.
 * @property {(chunk: Bytes) => void} onBody
 * @property {(trailers: string[] | undefined) => void} onComplete
 */

const FLAGS = { keepsAlive: 1, upgrades: 2, isPlain: 4 };
const PHASES = { complete: 0, requestHead: 1, responseHead: 2, closed: 3, bodyUntilClose: 4 };
const MAX_HEADER_SIZE = 16 * 1024;

/** @param {string} code @param {string} reason @param {object} [details] */
const parseError = (code, reason, details) =>
  Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }, details);

class Parser {
  /** Once another protocol has taken over: the bytes that came after the last message. @type {Bytes | undefined} */
  rest;
  #receiver;
  #options;
  #headPhase;
  #phase;
  #left = 0;
  #keepsAlive = true;
  #upgrades = false;
  #isStopped = false;
  /** The start of a line or a head whose end has not come. @type {Bytes | undefined} */
  #unparsed;

  /** @param {'requestHead' | 'responseHead'} head @param {ParserOptions} options @param {Receiver} receiver */
  constructor(head, options, receiver) {
    this.#phase = this.#headPhase = PHASES[head];
    this.#options = options;
    this.#receiver = receiver;
  }

  get isBetweenMessages() {
    return !this.#unparsed && (this.#phase === this.#headPhase || this.#phase === PHASES.closed);
  }

  /** Whatever else comes is ignored. */
  stop() {
    this.#isStopped = true;
  }

  /** @param {Bytes} chunk @returns {Error | undefined} */
  feed(chunk) {
    const bytes = this.#unparsed ? Buffer.concat([this.#unparsed, chunk]) : chunk;
    const { maxHeaderSize, insecureHTTPParser } = this.#options;
    this.#unparsed = undefined;
    for (let offset = 0; offset < bytes.length && !this.#isStopped;) {
      const limit = maxHeaderSize || MAX_HEADER_SIZE;
      const step = advance(bytes, offset, this.#phase, this.#left, limit, Boolean(insecureHTTPParser));
      if (!step) return void (this.#unparsed = bytes.subarray(offset));
      if (step[0] === 'malformed') {
        this.stop();
        return parseError(step[2], step[3], { bytesParsed: step[1], rawPacket: chunk });
      }
      this.#phase = step[2];
      this.#left = step[3];
      if (step[0] === 'head') this.#onHead(step[4], step[5]);
      else if (step[0] === 'body') this.#receiver.onBody(bytes.subarray(offset, step[1]));
      offset = step[1];
      if (this.#phase !== PHASES.complete) continue;
      this.#complete(step[0] === 'trailers' ? step[4] : undefined);
      if (!this.#upgrades) continue;
      this.rest = bytes.subarray(offset);
      this.stop();
    }
    return undefined;
  }

  /** The connection has ended. @returns {Error | undefined} */
  finish() {
    if (this.#isStopped || this.isBetweenMessages) return undefined;
    if (this.#phase !== PHASES.bodyUntilClose) return parseError('HPE_INVALID_EOF_STATE', 'Invalid EOF state');
    return void this.#complete(undefined);
  }

  /** @param {StartLine} start @param {string[]} fields */
  #onHead(start, fields) {
    const most = this.#options.maxHeadersCount;
    if (most && fields.length > 2 * most) fields.length = 2 * most;
    this.#keepsAlive = (start[4] & FLAGS.keepsAlive) !== 0 || Number(start[0]) < 200;
    const next = this.#receiver.onHead(start, fields);
    this.#upgrades = next === 'upgrade';
    if (next !== 'body') this.#phase = PHASES.complete;
  }

  /** @param {string[] | undefined} trailers */
  #complete(trailers) {
    this.#phase = this.#keepsAlive ? this.#headPhase : PHASES.closed;
    this.#receiver.onComplete(trailers);
  }
}

module.exports = { FLAGS, MAX_HEADER_SIZE, Parser, parseError };
