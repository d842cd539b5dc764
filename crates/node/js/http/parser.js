'use strict';
// Turns the bytes of a connection into messages.

const { Buffer } = require('../buffer.js');
const { invalidArgValue } = require('../internal/errors.js');
const { options: settings } = require('../internal/options.js');
const { validateBoolean, validateInteger, validateOneOf } = require('../internal/validate.js');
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
const PHASES = { complete: 0, requestHead: 1, responseHead: 2, closed: 3, bodyUntilClose: 4, unframed: 10 };
const MAX_FIELDS = 1000;
/** The values of the option `httpValidation`. Each allows more than the one before. */
const VALIDATIONS = ['strict', 'relaxed', 'insecure'];

/** @param {string} code @param {string} reason @param {object} [details] */
const parseError = (code, reason, details) =>
  Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }, details);

/** Picks and validates the options that a parser uses. @param {ParserOptions} options */
function parserOptions({ maxHeaderSize, insecureHTTPParser, httpValidation }) {
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (httpValidation !== undefined) {
    validateOneOf(httpValidation, 'options.httpValidation', VALIDATIONS);
    const conflict = 'cannot be used together with options.insecureHTTPParser';
    if (insecureHTTPParser !== undefined) throw invalidArgValue('options.httpValidation', httpValidation, conflict);
  }
  return { maxHeaderSize, insecureHTTPParser, httpValidation, maxHeadersCount: null };
}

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
  /** A server repeats this for all later data. @type {[code: string, reason: string] | undefined} */
  #firstError;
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

  /** Ignores all further input. */
  stop() {
    this.#isStopped = true;
  }

  /** @param {Bytes} chunk @returns {Error | undefined} */
  feed(chunk) {
    if (this.#firstError && this.#headPhase === PHASES.requestHead) return this.#fail(...this.#firstError, 0, chunk);
    const bytes = this.#unparsed ? Buffer.concat([this.#unparsed, chunk]) : chunk;
    const limit = this.#options.maxHeaderSize || settings.maxHttpHeaderSize;
    /** @type {Parameters<typeof advance>[4]} */
    const rules = [this.#headPhase === PHASES.requestHead, limit, VALIDATIONS.indexOf(this.#validation)];
    this.#unparsed = undefined;
    for (let offset = 0; (offset < bytes.length || this.#phase === PHASES.unframed) && !this.#isStopped;) {
      const step = advance(bytes, offset, this.#phase, this.#left, rules);
      if (!step) return void (this.#unparsed = bytes.subarray(offset));
      if (step[0] === 'malformed') return this.#fail(step[2], step[3], step[1], chunk);
      const fields = step[0] === 'head' ? step[5] : step[0] === 'trailers' ? step[4] : undefined;
      if (fields && !this.#admits(fields)) return this.#fail('HPE_HEADER_OVERFLOW', 'Header overflow', step[1], chunk);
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

  /** Called when the connection ends. @returns {Error | undefined} */
  finish() {
    if (this.#isStopped || this.isBetweenMessages) return undefined;
    if (this.#phase !== PHASES.bodyUntilClose) return parseError('HPE_INVALID_EOF_STATE', 'Invalid EOF state');
    return void this.#complete(undefined);
  }

  get #validation() {
    return (
      this.#options.httpValidation ??
      ((this.#options.insecureHTTPParser ?? settings.insecureHttpParser) ? 'insecure' : 'strict')
    );
  }

  /** @param {string} code @param {string} reason @param {number} bytesParsed @param {Bytes} rawPacket */
  #fail(code, reason, bytesParsed, rawPacket) {
    this.stop();
    this.#firstError = [code, reason];
    return parseError(code, reason, { bytesParsed, rawPacket });
  }

  /** A request with too many fields is an error, and a response is truncated. @param {string[]} fields */
  #admits(fields) {
    const most = 2 * (this.#options.maxHeadersCount ?? MAX_FIELDS);
    if (most <= 0 || fields.length <= most) return true;
    fields.length = most;
    return this.#headPhase === PHASES.responseHead;
  }

  /** @param {StartLine} start @param {string[]} fields */
  #onHead(start, fields) {
    const { 4: flags } = start;
    this.#keepsAlive = (flags & FLAGS.keepsAlive) !== 0 || Number(start[0]) < 200;
    const next = this.#receiver.onHead(start, fields);
    this.#upgrades = next === 'upgrade';
    if (next !== 'body') this.#phase = PHASES.complete;
  }

  /** @param {string[] | undefined} trailers */
  #complete(trailers) {
    this.#phase = this.#keepsAlive || this.#validation === 'insecure' ? this.#headPhase : PHASES.closed;
    this.#receiver.onComplete(trailers);
  }
}

module.exports = { FLAGS, Parser, parseError, parserOptions };
